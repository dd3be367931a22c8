// Single keys for commands, and arrows within any element of the class `arrows`.

/**
 * @param {HTMLElement} from
 * @param {number} step
 * @returns {boolean} Whether there was a list to move in.
 */
function moveInList(from, step) {
  const list = from.closest(".arrows");
  if (!list) return false;
  const stops = [...list.querySelectorAll("input, a, button, summary")].filter(
    (stop) => stop.getClientRects().length > 0 && !stop.matches("details:not([open]) > div *"),
  );
  const next = /** @type {HTMLElement | undefined} */ (stops[stops.indexOf(from) + step]);
  next?.focus();
  return true;
}

/** @param {Map<string, () => void>} commands */
export function listenForKeys(commands) {
  document.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog[open]")) return;
    const command = commands.get(event.key);
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      if (moveInList(target, event.key === "ArrowDown" ? 1 : -1)) event.preventDefault();
    } else if (target.matches("input:not([type=range], [type=checkbox]), select")) {
      if (event.key === "Escape") target.blur();
    } else if (command) {
      event.preventDefault();
      command();
    }
  });
}
