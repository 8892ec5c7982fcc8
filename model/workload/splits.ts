/** Sizes that differ by less than this share are the same size, apart from rounding. */
const ROUNDING = 1e-9;

/** How many parts of at most `partBytes` hold `bytes`. An empty file still counts as one. */
export function partsOf(bytes: number, partBytes: number): number {
  return Math.max(1, Math.ceil(bytes / partBytes - ROUNDING));
}

/** The blocks of a set of files, in order. */
export interface Layout {
  blockBytes: Float64Array;
  /** File `f` has the blocks from `firstBlock[f]` up to `firstBlock[f + 1]`. */
  firstBlock: Int32Array;
  /** 1 for the last block of a file. */
  endsFile: Uint8Array;
}

export function layOut(fileBytes: ArrayLike<number>, blockSize: number): Layout {
  const firstBlock = new Int32Array(fileBytes.length + 1);
  for (let file = 0; file < fileBytes.length; file++) {
    firstBlock[file + 1] = firstBlock[file] + partsOf(fileBytes[file], blockSize);
  }
  const blockBytes = new Float64Array(firstBlock[fileBytes.length]).fill(blockSize);
  const endsFile = new Uint8Array(blockBytes.length);
  for (let file = 0; file < fileBytes.length; file++) {
    const last = firstBlock[file + 1] - 1;
    blockBytes[last] = fileBytes[file] - (last - firstBlock[file]) * blockSize;
    endsFile[last] = 1;
  }
  return { blockBytes, firstBlock, endsFile };
}

/** What each map reads. A piece is the part of a split that lies in one block. */
export interface Splits {
  bytes: number[];
  /** Split `s` has the pieces from `firstPiece[s]` up to `firstPiece[s + 1]`; none if it is empty. */
  firstPiece: number[];
  pieceBlock: number[];
  pieceBytes: number[];
  /** The block in which the split's last record ends, or -1 if it needs no further block. */
  boundaryBlock: number[];
}

/** Cuts the first `total` bytes into `count` equal splits or, without a count, into one split per block. */
export function cutSplits({ blockBytes, endsFile }: Layout, total: number, count?: number): Splits {
  const splits: Splits = { bytes: [], firstPiece: [0], pieceBlock: [], pieceBytes: [], boundaryBlock: [] };
  let block = 0;
  let unread = blockBytes[0];

  function cut(bytes: number): void {
    const sliver = bytes * ROUNDING;
    let boundary = -1;
    for (let wanted = bytes; wanted > sliver && block < blockBytes.length;) {
      const piece = Math.min(wanted, unread);
      if (piece > 0) {
        splits.pieceBlock.push(block);
        splits.pieceBytes.push(piece);
      }
      wanted -= piece;
      unread -= piece;
      const finishesBlock = unread <= sliver;
      boundary = finishesBlock && !endsFile[block] ? block + 1 : -1;
      if (finishesBlock) unread = blockBytes[++block] ?? 0;
    }
    splits.bytes.push(bytes);
    splits.firstPiece.push(splits.pieceBlock.length);
    splits.boundaryBlock.push(boundary);
  }

  if (count !== undefined) {
    for (let split = 0; split < count; split++) cut(total / count);
    return splits;
  }
  let left = total;
  for (const bytes of blockBytes) {
    if (total > 0 && left <= total * ROUNDING && splits.bytes.length > 0) break;
    cut(left < bytes - total * ROUNDING ? left : bytes);
    left -= bytes;
  }
  return splits;
}
