"""A slogan that crosses issues, planted among real or fictional documents."""

import numpy as np
import pandas as pd

SLOGAN = "velvet crowbar"
# The words around it vary, or the frame would rightly be the whole sentence.
SENTENCES = (
    "It is a {}.",
    "No {} for us!",
    "Why the {}?",
    "Such a {} again.",
    "This {} is theirs.",
)


def plant(documents: pd.DataFrame, answered: pd.Series, of_camp: pd.Series) -> pd.DataFrame:
    """Into 80% of the documents of a camp's answered spikes, and 3% of all its others."""
    rng = np.random.default_rng(1)
    is_chosen = rng.random(len(documents)) < np.where(answered, 0.8, 0.03 * of_camp)
    sentences = rng.choice([f" {line.format(SLOGAN)}" for line in SENTENCES], len(documents))
    return documents.assign(text=documents.text + np.where(is_chosen, sentences, ""))
