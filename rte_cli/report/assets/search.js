// Which pairs a search finds.

const LETTERS = { ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe" }; // that do not decompose

// Letter case, accents, spacing and the shape of an apostrophe or a quotation mark make no difference.
function fold(text) {
  const plain = text.replace(/[‘’‛ʼ´`′]/g, "'").replace(/[“”„«»]/g, '"');
  const bare = plain.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f]/g, "").normalize("NFC");
  return bare.replace(/[øłđıßæœ]/g, (letter) => LETTERS[letter]).replace(/\s+/g, " ");
}

// The words, and each quoted phrase whole. A phrase that is still being typed runs to the end.
function terms(query) {
  return [...fold(query).matchAll(/"([^"]*)"?|[^ "]+/g)].map(([word, phrase]) => phrase ?? word);
}

// "Pair 347" finds that pair alone. Otherwise each term must occur in the id, the text or the
// hypothesis, and a pair whose id is the whole search comes first.
function search(pairs, query) {
  const whole = fold(query).trim();
  if (!whole) return pairs;
  const id = whole.match(/^pair #?(.+)/)?.[1];
  const named = pairs.filter((pair) => fold(pair.id) === id);
  if (named.length) return named;
  const wanted = terms(query);
  const found = pairs.filter((pair) => {
    pair.searched ??= [pair.id, pair.text, pair.hypothesis].map(fold).join("\n");
    return wanted.every((term) => pair.searched.includes(term));
  });
  return found.sort((a, b) => (fold(b.id) === whole) - (fold(a.id) === whole));
}
