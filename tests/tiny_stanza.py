"""A real Stanza pipeline for English, which learns a few sentences by heart in seconds."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

# Each word is form/lemma/tag/head/relation.
TREES = [
    "Dogs/dog/NOUN/2/nsubj chase/chase/VERB/0/root cats/cat/NOUN/2/obj",
    "Cats/cat/NOUN/2/nsubj sleep/sleep/VERB/0/root",
    "Anna/Anna/PROPN/2/nsubj bought/buy/VERB/0/root a/a/DET/4/det car/car/NOUN/2/obj",
    "Anna/Anna/PROPN/2/nsubj owns/own/VERB/0/root a/a/DET/4/det car/car/NOUN/2/obj",
    "Tom/Tom/PROPN/2/nsubj lives/live/VERB/0/root in/in/ADP/4/case Rome/Rome/PROPN/2/obl",
    "Rome/Rome/PROPN/4/nsubj is/be/AUX/4/cop a/a/DET/4/det city/city/NOUN/0/root",
    "Tom/Tom/PROPN/4/nsubj does/do/AUX/4/aux not/not/PART/4/advmod sleep/sleep/VERB/0/root",
    "The/the/DET/2/det car/car/NOUN/4/nsubj:pass was/be/AUX/4/aux:pass sold/sell/VERB/0/root",
]
SENTENCES = [" ".join(word.split("/")[0] for word in tree.split()) + "." for tree in TREES]
PROCESSORS = ("tokenize", "pos", "lemma", "depparse")


def train_tiny_stanza(folder):
    """Fill `folder`, which then serves as STANZA_RESOURCES_DIR. It has no model of entities."""
    from stanza.models import lemmatizer, parser, tagger, tokenizer

    folder = Path(folder)

    def train(module, processor, options, **files):
        saved = folder / "en" / processor
        saved.mkdir(parents=True, exist_ok=True)
        paths = [part for name, path in files.items() for part in (f"--{name}", str(path))]
        common = "--mode train --shorthand en_tiny --save_name tiny.pt --cpu --seed 1"
        module.main([*common.split(), "--save_dir", str(saved), *options.split(), *paths])

    with TemporaryDirectory() as scratch:
        trees, text, labels, mwt, output = _write_data(Path(scratch))
        train(
            tokenizer,
            "tokenize",
            "--lang en --emb_dim 16 --hidden_dim 16 --dropout 0 --unit_dropout 0 --feat_dropout 0 "
            "--tok_noise 0 --sent_drop_prob 0 --lr0 0.02 --steps 60 --eval_steps 60 "
            "--max_seqlen 100 --batch_size 8",
            txt_file=text,
            label_file=labels,
            dev_txt_file=text,
            dev_label_file=labels,
            dev_conll_gold=trees,
            mwt_json_file=mwt,
            conll_file=output,
        )
        data = {"train_file": trees, "eval_file": trees, "output_file": output}
        network = (
            "--lang en --no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 "
            "--word_emb_dim 32 --tag_emb_dim 16 --num_layers 1 --dropout 0 --word_dropout 0 "
            "--optim adam --lr 0.02 --max_steps 40 --eval_interval 40"
        )
        train(tagger, "pos", network, **data)
        train(lemmatizer, "lemma", "--dict_only", **data)
        train(parser, "depparse", network, **data)

    english = {name: {"tiny": {}} for name in PROCESSORS}
    english["packages"] = {"default": dict.fromkeys(PROCESSORS, "tiny")}
    (folder / "resources.json").write_text(json.dumps({"en": english}))
    return folder


def _write_data(folder):
    """The tokenizer's labels are one a character: 1 ends a word and 2 a sentence."""
    lines, labels = [], []
    for tree, sentence in zip(TREES, SENTENCES, strict=True):
        words = [word.split("/") for word in tree.split()]
        root = [word[3] for word in words].index("0") + 1
        labels.append("0".join("0" * (len(word[0]) - 1) + "1" for word in words) + "2")
        lines.append(f"# text = {sentence}")
        for number, word in enumerate([*words, (".", ".", "PUNCT", root, "punct")], 1):
            form, lemma, tag, head, relation = word
            misc = "SpaceAfter=No" if number == len(words) else "_"
            cells = (number, form, lemma, tag, tag, "_", head, relation, "_", misc)
            lines.append("\t".join(map(str, cells)))
        lines.append("")
    copies = 8  # the trainers ignore words that are rarer than this
    contents = {
        "trees.conllu": ("\n".join(lines) + "\n") * copies,
        "text.txt": "\n\n".join([" ".join(SENTENCES)] * copies),
        "text.toklabels": "\n\n".join(["0".join(labels)] * copies),
        "mwt.json": "[]",
        "output.conllu": "",
    }
    for name, content in contents.items():
        (folder / name).write_text(content, encoding="utf-8")
    return [folder / name for name in contents]
