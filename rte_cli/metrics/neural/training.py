"""Fine-tunes a sequence classifier with transformers' Trainer, and PEFT's adapters.

Finished trainings are keyed by this module's code, so it imports little of the toolkit.
"""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import ceil, isfinite
from pathlib import Path
from typing import Any, NamedTuple

from rte_cli.core.progress import Advance, track
from rte_cli.metrics.neural.batches import Encoding
from rte_cli.metrics.neural.device import device
from rte_cli.metrics.neural.pretrained import with_head

log = logging.getLogger(__name__)

WEIGHTS = "weights.safetensors"

_TOKENS_A_PAIR = 128  # a batch of longer pairs holds fewer of them, which bounds its memory
_MOST_STEPS_UNCHECKED = 500
_WARM_UP = 0.1  # the share of the steps over which the learning rate rises
_LAYER = re.compile(r"\.(\d+)\.")


class Example(NamedTuple):
    encoding: Encoding
    label: int  # a position in `Recipe.labels`


@dataclass(frozen=True)
class Recipe:
    outputs: Sequence[str]  # the class of each of the head's outputs
    labels: Sequence[Sequence[str]]  # the classes that each label stands for, entailment first
    new_head: bool
    epochs: int
    patience: int
    learning_rate: float
    batch_size: int
    rank: int | None
    layers: float
    balanced: bool
    seed: int


def fine_tune(
    checkpoint: Path,
    tokenizer: Any,
    recipe: Recipe,
    train: Sequence[Example],
    held_out: Sequence[Example],
    folder: Path,
) -> list[dict[str, float]]:
    """Writes the best weights to `WEIGHTS` in the folder, and gives the held-out measures.

    It goes on from the last state that an interrupted call saved there.
    """
    from safetensors.torch import save_file
    from transformers import set_seed

    set_seed(recipe.seed)
    model = _trainable(checkpoint, recipe)
    batches = _batches(train, recipe.batch_size)
    trainer = _trainer(model, tokenizer, recipe, batches, held_out, folder)
    untuned = [trainer.evaluate() | {"epoch": 0}] if held_out and not recipe.new_head else []
    with track("Fine-tuning", len(batches) * recipe.epochs, "steps") as advance:
        trainer.add_callback(_progress(advance))
        trainer.train(resume_from_checkpoint=_last_state(folder))
    checks = [each for each in trainer.state.log_history if each["step"] and "eval_error" in each]
    history = list(map(_measures, untuned + checks))
    harmed = untuned and not any(each["loss"] < history[0]["loss"] for each in history[1:])
    if harmed:
        log.warning("Fine-tuning did not help on the held-out pairs, so the model stays as it was.")
    changed = {} if harmed else _changed(model)
    if not all(tensor.isfinite().all() for tensor in changed.values()):
        raise ValueError("its weights grew without bound")
    save_file(changed, folder / WEIGHTS)
    return [each for each in history if isfinite(each["loss"])]


def _trainable(checkpoint: Path, recipe: Recipe) -> Any:
    """Returns the model, frozen but for its upper layers or their adapters, and any new head."""
    import torch
    from peft import LoraConfig, get_peft_model

    model, drawn = with_head(checkpoint, recipe.outputs)
    if missing := [name for name in drawn if _LAYER.search(name) or not recipe.new_head]:
        raise ValueError(f"it has no weights for {missing[0]}")
    head = {name.rpartition(".")[0] for name in drawn} | {
        name for name, _ in model.named_children() if name != model.base_model_prefix
    }
    depths = {
        name: int(found[1])
        for name, _ in model.named_modules()
        if name.startswith(model.base_model_prefix) and (found := _LAYER.search(name))
    }
    count = max(depths.values(), default=0) + 1
    upper = [name for name in depths if depths[name] >= count - ceil(count * recipe.layers)]
    if recipe.rank is None:
        for name in (*upper, *head):
            model.get_submodule(name).requires_grad_(True)
        return model
    adapters = LoraConfig(
        r=recipe.rank,
        lora_alpha=recipe.rank,  # so BA is added as it is
        target_modules=[n for n in upper if type(model.get_submodule(n)) is torch.nn.Linear],
        modules_to_save=sorted(head) if recipe.new_head else None,
    )
    return get_peft_model(model, adapters)


def _changed(model: Any) -> dict[str, Any]:
    """Returns the trained tensors, under the plain model's names."""
    wrapping = re.compile(r"^base_model\.model\.|(\.modules_to_save)?\.default(?=\.)")
    return {
        wrapping.sub("", name): parameter.detach().cpu().contiguous()
        for name, parameter in model.named_parameters()
        if parameter.requires_grad
    }


def _batches(examples: Sequence[Example], size: int) -> list[list[Example]]:
    """Returns batches of pairs of like length, since padding costs as much as text."""
    batches: list[list[Example]] = []
    for example in sorted(examples, key=_length, reverse=True):
        if not batches or len(batches[-1]) >= min(
            size, size * _TOKENS_A_PAIR / _length(batches[-1][0])
        ):
            batches.append([])
        batches[-1].append(example)
    return batches


def _length(example: Example) -> int:
    return len(example.encoding["input_ids"])


def _trainer(
    model: Any,
    tokenizer: Any,
    recipe: Recipe,
    batches: list[list[Example]],
    held_out: Sequence[Example],
    folder: Path,
) -> Any:
    """Returns transformers' Trainer, over data sets in which each item is a whole batch."""
    from transformers import EarlyStoppingCallback, PrinterCallback, Trainer, TrainingArguments

    def collate(items: list[list[Example]]) -> Any:
        rows = [each.encoding | {"labels": each.label} for batch in items for each in batch]
        return dict(tokenizer.pad(rows, return_tensors="pt"))

    objective = _Objective(recipe, [each.label for batch in batches for each in batch])
    interval = min(ceil(len(batches) / 2), _MOST_STEPS_UNCHECKED)
    arguments = TrainingArguments(
        output_dir=str(folder),
        use_cpu=device() == "cpu",
        seed=recipe.seed,
        data_seed=recipe.seed,
        num_train_epochs=recipe.epochs,
        learning_rate=recipe.learning_rate,
        warmup_steps=ceil(_WARM_UP * len(batches) * recipe.epochs),
        weight_decay=0.01,
        per_device_train_batch_size=1,
        per_device_eval_batch_size=1,
        eval_strategy="steps" if held_out else "no",
        eval_steps=interval,
        save_steps=interval,
        save_total_limit=1,
        load_best_model_at_end=bool(held_out),
        metric_for_best_model="log_loss" if held_out else None,
        greater_is_better=False,
        restore_callback_states_from_checkpoint=True,
        label_names=["labels"],
        remove_unused_columns=False,
        dataloader_pin_memory=False,
        logging_strategy="no",
        disable_tqdm=True,
        report_to="none",
    )
    # With several GPUs a step would take a batch for each. No public option asks for one alone.
    arguments._n_gpu = min(arguments.n_gpu, 1)
    trainer = Trainer(
        model,
        arguments,
        collate,
        batches,
        _batches(held_out, recipe.batch_size) or None,
        compute_loss_func=objective.loss,
        compute_metrics=objective.measures,
        preprocess_logits_for_metrics=lambda found, _: found[0] if type(found) is tuple else found,
        callbacks=[EarlyStoppingCallback(recipe.patience)] if held_out else [],
    )
    trainer.remove_callback(PrinterCallback)
    return trainer


class _Objective:
    """The cross-entropy, in which a label that stands for several classes has their highest logit.

    So a non-entailing pair can train a three-way head without saying which class it belongs to.
    """

    def __init__(self, recipe: Recipe, labels: Sequence[int]) -> None:
        self.batch_size = recipe.batch_size
        self.columns = [
            [at for at, name in enumerate(recipe.outputs) if name in classes]
            for classes in recipe.labels
        ]
        sides = Counter(label == 0 for label in labels)
        self.weights = [
            len(labels) / 2 / max(sides[label == 0], 1) if recipe.balanced else 1.0
            for label in range(len(recipe.labels))
        ]

    def loss(self, outputs: Any, labels: Any, **_: Any) -> Any:
        """Returns a batch's loss, in which a pair weighs the same however full the batch is."""
        return self._cross_entropy(outputs["logits"], labels, "sum") / self.batch_size

    def measures(self, evaluated: Any) -> dict[str, float]:
        import torch

        logits, labels = map(torch.as_tensor, (evaluated.predictions, evaluated.label_ids))
        return {
            "log_loss": float(self._cross_entropy(logits, labels, "mean")),
            "error": float((self._by_label(logits).argmax(1) != labels).float().mean()),
        }

    def _by_label(self, logits: Any) -> Any:
        import torch

        return torch.stack([logits[:, each].amax(1) for each in self.columns], 1)

    def _cross_entropy(self, logits: Any, labels: Any, reduction: str) -> Any:
        from torch.nn.functional import cross_entropy

        weights = logits.new_tensor(self.weights)
        return cross_entropy(self._by_label(logits), labels, weights, reduction=reduction)


def _measures(logged: dict[str, float]) -> dict[str, float]:
    return {
        "epoch": round(logged["epoch"], 2),
        "loss": round(logged["eval_log_loss"], 6),
        "accuracy": round(1 - logged["eval_error"], 6),
    }


def _progress(advance: Advance) -> Any:
    from transformers import TrainerCallback

    class Progress(TrainerCallback):
        def on_train_begin(self, _: Any, state: Any, *__: Any, **___: Any) -> None:
            advance(state.global_step)

        def on_step_end(self, *_: Any, **__: Any) -> None:
            advance(1)

        def on_evaluate(self, *_: Any, metrics: dict[str, float], **__: Any) -> None:
            message = "Epoch {epoch:.1f}: held-out loss {loss:.3f}, accuracy {accuracy:.1%}."
            log.info(message.format(**_measures(metrics)))

    return Progress()


def _last_state(folder: Path) -> str | None:
    """Returns the latest saved folder that is whole. The Trainer writes its own state last."""
    from transformers import TrainerState

    steps = {}
    for path in folder.glob("checkpoint-*/trainer_state.json"):
        with suppress(ValueError):
            steps[TrainerState.load_from_json(str(path)).global_step] = str(path.parent)
    if steps:
        log.info(f"Fine-tuning goes on from step {max(steps)}, where it was interrupted.")
    return steps[max(steps)] if steps else None
