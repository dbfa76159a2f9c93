// The presenter's panel.
import { makeFeeds } from "./feeds.js";
import { makePreview } from "./preview.js";
import { makeStage } from "./stage.js";
import { makeTimeline } from "./timeline.js";
import { makeTransport } from "./transport.js";
import { asSentence, make, write } from "./widgets.js";

/** @param {import("./master.js").Master} master @returns {import("./widgets.js").Panel} */
export function presentPanel(master) {
  const preview = makePreview(master);
  const transport = makeTransport(master);
  const timeline = makeTimeline(master);
  const feeds = makeFeeds();
  const stage = makeStage(master);
  const stray = make("p", "problem");
  const deck = make("section", "card deck", transport.element, timeline.element, feeds.element, stray);
  const send =
    (/** @type {string} */ name, argument = "") =>
    () =>
      master.command(name, argument);
  return {
    title: "Present",
    icon: "screen",
    element: make("div", "present", preview.element, deck, stage.element),
    update(status) {
      for (const part of [preview, transport, timeline, feeds, stage]) part.update(status);
      write(stray, asSentence(status.past_limit ?? ""));
    },
    keys: {
      " ": send("toggle"),
      ".": send("step"),
      ",": send("step", "-1"),
      ArrowRight: send("skip", "5"),
      ArrowLeft: send("skip", "-5"),
      0: send("seek", "start"),
      1: send("speed", "1"),
      r: send("speed", "reverse"),
      l: send("loop"),
      c: send("next-camera"),
      C: send("previous-camera"),
      x: send("reset-view"),
      "]": send("next-event"),
      "[": send("previous-event"),
      ...timeline.keys,
    },
  };
}
