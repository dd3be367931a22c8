import { EventEmitter } from "node:events";
import type { Id, Queries, Writes } from "./methods.js";

export type * from "./methods.js";

export type Methods = Writes & Queries;

/** A method's result, or what a mind has learnt. An integer beyond 2^53 is a bigint. */
export type Result = Record<string, any>;

/** A method's arguments, which may be left out if it needs none. */
export type Arguments<M extends keyof Methods> = {} extends Methods[M]
  ? [args?: Methods[M]]
  : [args: Methods[M]];

export interface Options {
  /** HOST:PORT or unix:PATH. By default 127.0.0.1:7433. */
  address?: string;
  /** By default "default". */
  world?: Id;
  token?: string;
  /**
   * How long the daemon may stay silent, and the longest that `call`, `sync` and `close` wait.
   * By default 10,000.
   */
  timeoutMs?: number;
  /** The room for what is not yet on the daemon's disk. By default 16 MiB. */
  queueBytes?: number;
}

export interface Events {
  /** The daemon is taking writes, for the first time or again. */
  ready: [];
  /** The daemon is not taking writes. The client queues them, and keeps trying. */
  interrupted: [error: HearsayError];
  /** A message that no promise is waiting for has failed. */
  refused: [error: HearsayError];
  /** A mind has learnt something that the game subscribed to. */
  learned: [value: Result];
  /** Somebody else loaded or dropped the world, and the queue has been thrown away. */
  stale: [error: HearsayError];
  /** The daemon's data has gone back: synced writes after `error.seq` are gone. */
  lost: [error: HearsayError];
}

export interface ErrorDetails {
  /** The argument at fault. */
  field?: string;
  /** For a question that cannot be read, a line for the NPC to say. */
  text?: string;
  /** Of the message that was refused. */
  method?: string;
  /** Of the write that was refused, or of the last that survived a loss. */
  seq?: number;
}

export interface HearsayError extends Readonly<ErrorDetails> {}
export class HearsayError extends Error {
  constructor(code: string, message: string, details?: ErrorDetails);
  /** One of the protocol's codes, or "connection", "overflow", "timeout" or "lost". */
  readonly code: string;
}

/**
 * A connection on which each write takes effect exactly once, whatever befalls the daemon.
 * The daemon need not be running yet. It keeps the process alive until it is closed.
 */
export class Client extends EventEmitter<Events> {
  constructor(options?: Options);

  /** Whether the daemon is taking writes. */
  readonly ready: boolean;
  readonly stale: boolean;
  /** Undefined until the daemon has said. */
  readonly timeline: number | undefined;
  /** How many messages are not yet answered or on disk. */
  readonly queued: number;

  /**
   * Queues a write, and gives its `seq`. Any other method gives 0, and its result is dropped.
   * Throws a HearsayError whose code is "overflow" or "stale_timeline".
   */
  send<M extends keyof Methods>(method: M, ...args: Arguments<M>): number;

  /** Calls any method, and waits for its result however long the daemon is away. */
  request<M extends keyof Methods>(method: M, ...args: Arguments<M>): Promise<Result>;

  /** The same, but it gives up with "timeout". The message is then still queued. */
  call<M extends keyof Methods>(method: M, ...args: Arguments<M>): Promise<Result>;

  /** Asks for "learned" events, on this connection and each later one. It waits like `request`. */
  subscribe(topic: Queries["subscribe"]): Promise<void>;

  /** Ends one subscription, or else all in the world. */
  unsubscribe(topic?: Queries["unsubscribe"]): Promise<void>;

  /** Waits until every earlier write is on disk or has been refused. */
  sync(): Promise<void>;

  /** After "stale", makes what is sent from now on part of the world's current timeline. */
  joinTimeline(): void;

  /** Waits to send what is left, and rejects if it could not. It closes either way. */
  close(): Promise<void>;
}
