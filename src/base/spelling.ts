/** How many insertions, deletions, replacements and swaps of neighbours turn one word into the other. */
function editDistance(word: string, other: string): number {
  const width = other.length + 1;
  const edits: number[] = [];
  const back = (cells: number): number => edits.at(-cells) as number;
  for (let row = 0; row <= word.length; row++) {
    for (let column = 0; column < width; column++) {
      const isSame = word[row - 1] === other[column - 1];
      const isSwap = word[row - 1] === other[column - 2] && word[row - 2] === other[column - 1];
      const cheapest = Math.min(back(1), back(width), back(isSwap ? 2 * width + 2 : width + 1));
      edits.push(row * column === 0 ? row + column : isSame ? back(width + 1) : cheapest + 1);
    }
  }
  return back(1);
}

/** The first of the candidates that is fewest edits from the word, ignoring case, and at most `maxEdits`. */
export function nearestWord(
  word: string,
  candidates: Iterable<string>,
  maxEdits: number,
): string | undefined {
  let nearest: string | undefined;
  let fewest = maxEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= fewest) continue;
    const edits = editDistance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < fewest) [nearest, fewest] = [candidate, edits];
  }
  return nearest;
}
