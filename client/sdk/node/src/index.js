export { Client } from "./client.js";
export { HearsayError } from "./errors.js";
