// Writes a running clock as the server does: minutes and seconds, and tenths when it is low.

/** @param {number} left In milliseconds, and less than a day. */
export function clockFace(left) {
  const face = new Date(left).toISOString().slice(14, left && left < 1e4 ? 21 : 19);
  return left < 36e5 ? face.replace(/^0/, "") : `${Math.floor(left / 36e5)}:${face}`;
}
