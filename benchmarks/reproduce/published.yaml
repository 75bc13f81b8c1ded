# Accuracy in per cent as each system's paper gives it, by the name of the table.
boli: {RTE3: 65.6}
multi-align: {RTE5: 66.6}
tree-edit: {RTE1: 57.2}
edits: {RTE5: 60.2}
dependency-features: {RTE1: 61.9, RTE2: 66.4, RTE3: 69.1, RTE4: 64.3}
dependency-fit: {RTE5: 73.5, "RTE5, three-way": 68.5}
slim: {RTE3: 59.75}
commitments: {RTE3: 80.4}
rewrite: {RTE4: 60.5}
blue: {RTE5: 61.5}
plain-alignment: {RITE1: 77.15, RITE2: 69.91}
labeled-alignment: {RITE1: 81.29, RITE2: 74.65}
# What `classic` is set against: logistic regression over 11 features of overlap, names, numbers
# and distance; and the figures of dependency features and of latent alignment.
baseline: {RTE1: 59.1, RTE2: 60.9, RTE3: 67.3, RTE5: 63.0}
aim: {RTE1: 61.9, RTE2: 66.4, RTE3: 69.1, RTE5: 66.8}
