// Light or dark: the system's choice, until the user makes one.
import { keepSetting, readSetting } from "./storage.js";

const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function apply() {
  root.dataset.theme = readSetting("localStorage", "theme") || (systemIsDark.matches ? "dark" : "light");
}

export function followTheme() {
  apply();
  systemIsDark.addEventListener("change", apply);
}

export function switchTheme() {
  root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
  keepSetting("localStorage", "theme", root.dataset.theme);
}
