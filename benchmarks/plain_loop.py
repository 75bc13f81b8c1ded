"""`python -m benchmarks.plain_loop MODEL PAIRS`: transformers in batches of like length."""

import json
import sys
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

BATCH = 16

folder, file = map(Path, sys.argv[1:])
device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
tokenizer = AutoTokenizer.from_pretrained(folder)
model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).to(device)
pairs = [json.loads(line) for line in file.read_bytes().splitlines()]
inputs = [tokenizer(pair["text"], pair["hypothesis"]) for pair in pairs]
order = sorted(range(len(inputs)), key=lambda at: len(inputs[at]["input_ids"]))
classes = {}
for start in range(0, len(order), BATCH):
    rows = order[start : start + BATCH]
    batch = tokenizer.pad([inputs[at] for at in rows], return_tensors="pt").to(device)
    with torch.inference_mode():
        classes.update(zip(rows, model(**batch).logits.argmax(dim=1).tolist(), strict=True))
print(*(model.config.id2label[classes[at]] for at in range(len(inputs))), sep="\n")
