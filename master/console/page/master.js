// The link to the master. Commands and polls for its status share one line, so commands arrive in order,
// and no status is older than the last command.

/**
 * @typedef {object} Channel
 * @property {string} name
 * @property {"absent" | "fetching" | "loading" | "resting" | "joining" | "locked"} state
 * @property {boolean} locked
 * @property {string?} host
 * @property {string?} gpu
 * @property {number} drops
 * @property {number?} draw_s
 * @property {number?} skew_s
 * @property {number?} holds_up_s
 * @property {number} fetched_bytes
 * @property {number} fetch_bytes
 * @property {number?} temperature_c
 * @property {boolean?} throttled
 * @property {boolean?} under_voltage
 * @property {[number, number]?} display_size
 * @property {number?} display_hz
 * @property {string?} display_fault
 */

/**
 * @typedef {{name: string, width: number, height: number, columns: number, rows: number,
 *   points: [number, number][], gamma: number[], gain: number[], black: number[]}} AlignedChannel
 */

/** @typedef {{state: "waiting" | "live" | "stale", text: string}} Feed */

/**
 * @typedef {{selected: string?, focus: boolean, page: number, pages: number, search: string,
 *   matches: number, keywords: string[], outside: boolean, year: number?, sweep: boolean,
 *   years: [number, number]?, colour: string, legend: boolean, touring: boolean}} Sky
 */

/**
 * As docs/api.md has it.
 * @typedef {object} Status
 * @property {{samples: number, render_scale: number, sea_detail: string}} quality
 * @property {number} time
 * @property {number} start
 * @property {number} end
 * @property {number} speed
 * @property {boolean} playing
 * @property {boolean} looping
 * @property {boolean} live
 * @property {[number, number]?} range
 * @property {string?} camera
 * @property {{name: string, saved: boolean}[]} cameras
 * @property {{moved: boolean}} view
 * @property {{name: string, time: number}[]} events
 * @property {{name: string, shown: boolean, ghost: boolean}[]} bodies
 * @property {string?} past_limit
 * @property {Record<string, boolean?>} layers
 * @property {boolean} blackout
 * @property {string?} show
 * @property {string[]} shows
 * @property {string?} loading
 * @property {string?} problem
 * @property {string?} pattern
 * @property {string[]} patterns
 * @property {{running: boolean, returns: boolean, idle: number}?} playlist
 * @property {{undo: number, redo: number, unsaved: boolean, blend: string, curve: number,
 *   channels: AlignedChannel[]}} alignment
 * @property {Sky?} planetarium
 * @property {number} data_version
 * @property {number} rate_hz
 * @property {number?} skew_s
 * @property {number?} skew_99_s
 * @property {string?} slowest
 * @property {string?} tracking
 * @property {boolean?} head_seen
 * @property {Feed[]} feeds
 * @property {Channel[]} channels
 * @property {{at: number, text: string}[]} notices
 */

/** @typedef {string | number | (() => string | number)} Argument A function is called as it is sent. */

const POLL_MS = 100;
const RETRY_MS = 500;
const PATIENCE_MS = 4000;
const LONG_PATIENCE_MS = 120000;

/** The master heard, and said no. */
export class Refusal extends Error {
  /** @param {string} why @param {number} status */
  constructor(why, status) {
    super(why);
    this.status = status;
  }
}

/** @param {number} duration_ms */
export function rest(duration_ms) {
  return new Promise((resolve) => setTimeout(resolve, duration_ms));
}

export class Master {
  #token = new URLSearchParams(location.search).get("token");
  /** @type {{name: string, argument: Argument, stream?: string}[]} */
  #waiting = [];
  #wake = () => {};
  #listener;

  /**
   * @param {{status(status: Status): void, lost(why: string): void,
   *   say(words: string, isTrouble: boolean): void}} listener
   */
  constructor(listener) {
    this.#listener = listener;
  }

  /**
   * Throws a Refusal, or another error if there is no answer.
   * @param {string} path @param {RequestInit} [options] @param {number} [patience_ms]
   */
  async fetch(path, options = {}, patience_ms = LONG_PATIENCE_MS) {
    const headers = { Authorization: `Bearer ${this.#token}` };
    const response = await fetch(`api/${path}`, {
      ...options,
      headers,
      signal: AbortSignal.timeout(patience_ms),
    });
    if (!response.ok) throw new Refusal((await response.json()).error, response.status);
    return response;
  }

  /** @param {string} path @param {Record<string, string | number>} [query] */
  async ask(path, query = {}) {
    const pairs = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    return (await this.fetch(`${path}?${pairs.join("&")}`)).json();
  }

  /** @param {string} name @param {Argument} [argument] */
  command(name, argument = "") {
    this.#waiting.push({ name, argument });
    this.#wake();
  }

  /**
   * For drags: takes the place of the last waiting command if that is of the same stream.
   * @param {string} stream @param {string} name @param {Argument} argument
   */
  stream(stream, name, argument) {
    if (this.#waiting.at(-1)?.stream === stream) this.#waiting.pop();
    this.#waiting.push({ name, argument, stream });
    this.#wake();
  }

  async #sendNext() {
    const next = this.#waiting.shift();
    if (!next) return;
    const argument = typeof next.argument === "function" ? next.argument() : next.argument;
    const body = JSON.stringify({ command: next.name, argument });
    try {
      const { reply } = await (await this.fetch("command", { method: "POST", body }, PATIENCE_MS)).json();
      if (reply) this.#listener.say(reply, false);
    } catch (failure) {
      if (!(failure instanceof Refusal)) throw failure;
      this.#listener.say(failure.message, true);
    }
  }

  /** @returns {Promise<Status?>} */
  async #turn() {
    try {
      await this.#sendNext();
      return await (await this.fetch("status", {}, PATIENCE_MS)).json();
    } catch (failure) {
      this.#listener.lost(
        failure instanceof Refusal
          ? `The master refuses this console: ${failure.message}.`
          : "The master does not answer. Reconnecting…",
      );
      await rest(RETRY_MS);
      this.#waiting = []; // a command that came late would surprise the room
      return null;
    }
  }

  /** Never returns. */
  async follow() {
    for (;;) {
      const status = await this.#turn();
      if (!status) continue;
      try {
        this.#listener.status(status);
      } catch (fault) {
        reportError(fault);
      }
      if (!this.#waiting.length)
        await Promise.race([rest(POLL_MS), new Promise((resolve) => (this.#wake = () => resolve(null)))]);
    }
  }
}
