"""`python -m benchmarks.plain_loop MODEL PAIRS OUT`: transformers as it is commonly used."""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BATCH = 32

folder, file, out = map(Path, sys.argv[1:])
device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
tokenizer = AutoTokenizer.from_pretrained(folder)
model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).to(device)
pairs = [json.loads(line) for line in file.read_bytes().splitlines()]
classes = []
for start in range(0, len(pairs), BATCH):
    batch = pairs[start : start + BATCH]
    texts, hypotheses = ([pair[key] for pair in batch] for key in ("text", "hypothesis"))
    inputs = tokenizer(texts, hypotheses, padding=True, return_tensors="pt").to(device)
    with torch.inference_mode():
        classes += model(**inputs).logits.argmax(dim=1).tolist()
out.write_text("\n".join(model.config.id2label[each] for each in classes))
