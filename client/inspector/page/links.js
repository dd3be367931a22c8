// All that a view shows follows from the address: #VIEW?world=…&npc=…

/** @returns {{view: string, params: Params}} */
export function here() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view, params: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/**
 * @param {string} view
 * @param {Params} params
 */
export function address(view, params) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined) query.set(name, value);
  }
  return `#${view}?${query}`;
}

/**
 * The address of a view in the same world, and unless `params` says otherwise of the same NPC.
 * @param {string} view
 * @param {Params} params
 */
export function linkTo(view, params = {}) {
  const { world, npc } = here().params;
  return address(view, { world, npc, ...params });
}

/**
 * The present address, with some changes.
 * @param {Params} changes
 */
export function amended(changes) {
  const { view, params } = here();
  return address(view, { ...params, ...changes });
}

/**
 * Puts a choice made within a view into the address, without drawing the view again.
 * @param {Params} changes
 */
export function note(changes) {
  history.replaceState(null, "", amended(changes));
  dispatchEvent(new Event("noted"));
}

/**
 * The same, for a step that Back takes back.
 * @param {Params} changes
 */
export function step(changes) {
  if (amended(changes) !== location.hash) history.pushState(null, "", location.hash);
  note(changes);
}

/**
 * A query's arguments, as an address holds them.
 * @param {Answer["args"]} args
 * @returns {Params}
 */
export function paramsOf(args) {
  return Object.fromEntries(Object.entries(args).map(([name, value]) => [name, String(value)]));
}

/**
 * A number from an address, which anybody may have mistyped.
 * @param {string | undefined} text
 */
export function integer(text) {
  return text !== undefined && /^-?\d+$/.test(text) ? Number(text) : undefined;
}
