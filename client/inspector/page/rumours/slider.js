// Steps through the moments at which a rumour moved, by hand or by itself.
import { el } from "../dom.js";
import { note } from "../links.js";

const WHOLE_PLAY_MS = 6000;
const SLOWEST_STEP_MS = 700;
const QUICKEST_STEP_MS = 30;

/**
 * @param {import("../world.js").World} world
 * @param {number[]} past In order. The slider ends after them, at Infinity, which is now.
 * @param {number | undefined} start
 * @param {(t: number) => void} onMove Called at once, too.
 */
export function timeSlider({ calendar, signal }, past, start, onMove) {
  const moments = [...past, Infinity];
  const last = moments.length - 1;
  const range = el("input", {
    type: "range", min: 0, max: last, "aria-label": "Time",
    oninput: () => {
      pause();
      show();
    },
    onchange: keep,
  });
  const button = el("button", { class: "play", onclick: () => (timer ? stop() : play()) }, "Play");
  const label = el("output");
  let timer = 0;

  function show() {
    const t = moments[range.valueAsNumber];
    range.ariaValueText = label.textContent = t === Infinity ? "Now" : calendar.moment(t);
    onMove(t);
  }
  function keep() {
    note({ t: range.valueAsNumber < last ? String(moments[range.valueAsNumber]) : undefined });
  }
  function pause() {
    clearInterval(timer);
    timer = 0;
    button.textContent = "Play";
  }
  function stop() {
    pause();
    keep();
  }
  function play() {
    if (range.valueAsNumber === last) range.valueAsNumber = 0;
    show();
    button.textContent = "Pause";
    timer = setInterval(() => {
      range.stepUp(Math.ceil((last * QUICKEST_STEP_MS) / WHOLE_PLAY_MS));
      show();
      if (range.valueAsNumber === last) stop();
    }, Math.max(QUICKEST_STEP_MS, Math.min(SLOWEST_STEP_MS, WHOLE_PLAY_MS / last)));
  }

  signal.addEventListener("abort", pause);
  range.valueAsNumber = Math.max(0, moments.findLastIndex((t) => t <= (start ?? Infinity)));
  show();
  return el("div", "slider", button, range, label);
}
