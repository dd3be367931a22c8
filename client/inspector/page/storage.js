// Settings that outlast a reload. A browser may forbid that, and the page works without it.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/**
 * @param {Store} store
 * @param {string} name
 */
export function readSetting(store, name) {
  try {
    return window[store].getItem(`hearsay.${name}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Store} store
 * @param {string} name
 * @param {string} value
 */
export function keepSetting(store, name, value) {
  try {
    window[store].setItem(`hearsay.${name}`, value);
  } catch {
    // It lasts until the next reload instead.
  }
}
