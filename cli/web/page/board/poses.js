/** How a board lies in the room that it has: as it is drawn, turned, or with its sides stacked. */

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{matrices: DOMMatrix[], scale: number, isTurned: boolean}} Pose `scale` is the largest. */

const COMFORTABLE = 0.46;
const WORTH_TURNING = 1.15;
const LARGEST = 1.7;
const EQUAL_SIDES = 0.34;
const LEAST_SHARE = 0.34;
const GAP = 6;
/** Above a side, in pixels. */
const HEADING = 22;

/**
 * A board is turned only for a real gain, so that it stays put while the room changes a little.
 * @param {number[]} box @param {Size} room @param {boolean} mayTurn @param {boolean} wasTurned
 * @returns {Pose}
 */
export function wholePose([x, y, width, height], room, mayTurn, wasTurned) {
  const plain = Math.min(room.width / width, room.height / height, LARGEST);
  const turned = Math.min(room.width / height, room.height / width, LARGEST);
  const worth = wasTurned ? 1 / WORTH_TURNING : WORTH_TURNING;
  const isTurned = mayTurn && plain < COMFORTABLE && turned > plain * worth;
  const scale = isTurned ? turned : plain;
  const matrix = new DOMMatrix()
    .translate(room.width / 2, room.height / 2)
    .rotate(isTurned ? 90 : 0)
    .scale(scale)
    .translate(-x - width / 2, -y - height / 2);
  return { matrices: [matrix], scale, isTurned };
}

/**
 * Sides lie in a row or in a column. Where they would all be small, one is large.
 * @param {number[][]} boxes @param {Size} room @param {number} large
 * @returns {Pose}
 */
export function sidesPose(boxes, room, large) {
  const width = Math.max(...boxes.map((box) => box[2]));
  const height = Math.max(...boxes.map((box) => box[3]));
  const others = boxes.length - 1;
  const [row, column] = [true, false].map((isRow) => {
    const length = isRow
      ? (room.width - others * GAP) / width
      : (room.height - others * GAP - boxes.length * HEADING) / height;
    const most = Math.min(isRow ? (room.height - HEADING) / height : room.width / width, LARGEST);
    const equal = Math.min(length / boxes.length, most);
    const scale = equal < EQUAL_SIDES ? Math.min(length / (1 + others * LEAST_SHARE), most) : equal;
    return { isRow, scale, rest: Math.min((length - scale) / others, scale) };
  });
  const { isRow, scale, rest } =
    2 * row.scale + row.rest >= 2 * column.scale + column.rest ? row : column;
  const scales = boxes.map((_, n) => Math.max(n === large ? scale : rest, 0.001));
  const lengths = boxes.map(([, , w, h], n) => (isRow ? w * scales[n] : h * scales[n] + HEADING));
  const whole = lengths.reduce((sum, length) => sum + length + GAP, -GAP);
  let along = ((isRow ? room.width : room.height) - whole) / 2;
  const matrices = boxes.map(([x, y, w, h], n) => {
    const left = isRow ? along : (room.width - w * scales[n]) / 2;
    const top = HEADING + (isRow ? (room.height - HEADING - h * scales[n]) / 2 : along);
    along += lengths[n] + GAP;
    return new DOMMatrix().translate(left, top).scale(scales[n]).translate(-x, -y);
  });
  return { matrices, scale, isTurned: false };
}
