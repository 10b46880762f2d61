"""The roles of the ECG kinds that are no step of `analyze`, with their bundled methods."""

from ecgbench import Role, offer

_HERE = "ecgbench.papers.ecg.evaluation"
_ANALYZE = ("detector", "quality", "classifier", "atrial")  # the networks that `analyze` runs

BEAT_CLASSIFIERS = Role(
    "beat classifier",
    {
        "always-n": offer(f"{_HERE}.beat_classes:always_normal", "Always normal"),
        "linear": offer("sklearn.linear_model:LogisticRegression", "Logistic regression"),
        "best": offer(
            "ecgbench.ecg.beats.classification:classify_beats", "U-Net (ours)", weights="classifier"
        ),
    },
    scikit_learn="classifier",
    also="classifier",  # fitted to the features that our own model uses
    takes="either",
    class_traits={"learns": True},
)
# times in s -> a bool for each beat
AF_DETECTORS = Role(
    "AF detector",
    {
        "rmssd": offer(f"{_HERE}.atrial:rmssd", "Threshold on RMSSD"),
        "best": offer(
            "ecgbench.ecg.rhythm.atrial:detect_af", "U-Net (ours)", weights="af_intervals"
        ),
    },
)
# signal, fs -> the start and end of each episode in s
AF_FINDERS = Role(
    "AF episode finder",
    {
        "best": offer(f"{_HERE}.atrial:analysed", "analyze (ours)", weights=_ANALYZE),
    },
)
# signal, fs -> the beats' times in s, and rows of kind, start and end
ANALYSERS = Role(
    "rhythm analyser",
    {
        "best": offer(
            f"{_HERE}.episodes:analysed",
            "analyze (ours)",
            weights=_ANALYZE,
        ),
    },
)
ASSESSORS = Role(
    "quality assessor",
    {"best": offer("ecgbench.ecg.quality.assessment:assess", "U-Net (ours)", weights="quality")},
)
# (samples, 12), fs -> probabilities by code
DIAGNOSERS = Role(
    "diagnoser",
    {
        "commonest": offer(f"{_HERE}.diagnosis_baselines:commonest", "Commonest class"),
        "linear": offer(
            f"{_HERE}.diagnosis_baselines:linear",
            "Logistic regression",
            weights="twelve_lead_linear",
        ),
        "best": offer(
            "ecgbench.ecg.twelve_lead.diagnosis:diagnose", "Ensemble (ours)", weights="twelve_lead"
        ),
    },
    takes="either",
    class_traits={"learns": True},
)
STAGERS = Role(
    "stage classifier",
    {
        "best": offer("ecgbench.learners.ensemble:LinearEnsemble", "Ensemble (ours)"),
        "anfis": offer("ecgbench.learners.fuzzy.anfis_classifier:ANFISClassifier", "ANFIS"),
        "ipso-svm": offer("ecgbench.learners:SwarmSVC", "IPSO-SVM", unit_range=True),
        "logistic": offer("sklearn.linear_model:LogisticRegression", "Logistic regression"),
    },
    takes="class",
    traits={"unit_range": False},  # it wants features from 0 to 1, and not standardised
    scikit_learn="classifier",
)
