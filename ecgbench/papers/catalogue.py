"""The bundled kinds and roles, declared as a user's plugin declares them.

A kind's module is imported only when a config names it.
"""

import sys

from ecgbench.analysis.methods import DELINEATORS, DENOISERS, DETECTORS
from ecgbench.papers.alpha_beta.methods import FILTERS
from ecgbench.papers.anfis.methods import PLANTS, REGRESSORS
from ecgbench.papers.ecg.methods import (
    AF_DETECTORS,
    AF_FINDERS,
    ANALYSERS,
    ASSESSORS,
    BEAT_CLASSIFIERS,
    DIAGNOSERS,
    STAGERS,
)
from ecgbench.papers.identity.methods import CLASSIFIERS, RECOGNISERS
from ecgbench.papers.radar.methods import ESTIMATORS
from ecgbench.runner.plugins.extensions import Kind, Kinds

ROLES = [
    ESTIMATORS,
    FILTERS,
    REGRESSORS,
    PLANTS,
    DENOISERS,
    DETECTORS,
    DELINEATORS,
    CLASSIFIERS,
    RECOGNISERS,
    BEAT_CLASSIFIERS,
    AF_DETECTORS,
    AF_FINDERS,
    ANALYSERS,
    ASSESSORS,
    STAGERS,
    DIAGNOSERS,
]

SCORES = Kind("scores", "ecgbench.papers.scores.schema:ScoresKind")
ANALYSIS = Kind("analysis", "ecgbench.analysis.config:AnalysisConfig")
RADAR = Kind("radar", "ecgbench.papers.radar.schema:RadarTracking")
RADAR_ECHO = Kind("radar-echo", "ecgbench.papers.radar.own_echo:RadarEcho")
ALPHA_BETA = Kind("alpha-beta", "ecgbench.papers.alpha_beta.schema:AlphaBeta")
IDENTIFICATION = Kind("identification", "ecgbench.papers.anfis.schema:Identification")
CONTROL = Kind("control", "ecgbench.papers.anfis.control_schema:Control")
ECG_PREDICTION = Kind("ecg-prediction", "ecgbench.papers.anfis.real_ecg_schema:EcgPrediction")
SIMULATED_PLANTS = Kind(
    "simulated-plants", "ecgbench.papers.anfis.simulated_schema:SimulatedPlants"
)
IDENTITY = Kind("identity", "ecgbench.papers.identity.schema:Identity")
SVM_GRID = Kind("svm-grid", "ecgbench.papers.identity.grid_schema:SvmGrid")
IDENTITY_PROTOCOLS = Kind(
    "identity-protocols", "ecgbench.papers.identity.protocols_schema:Protocols"
)
IDENTITY_OPEN_SET = Kind("identity-open-set", "ecgbench.papers.identity.open_set_schema:OpenSet")
SINE_DENOISING = Kind("sine-denoising", "ecgbench.papers.identity.front_end_schema:SineDenoising")
FRONT_END = Kind("front-end", "ecgbench.papers.identity.front_end_schema:FrontEnd")
BEAT_DETECTION = Kind("beat-detection", "ecgbench.papers.ecg.detection:BeatDetection")
PAUSES = Kind("pauses", "ecgbench.papers.ecg.detection:Pauses")
DELINEATION = Kind("delineation", "ecgbench.papers.ecg.delineation:Delineation")
DENOISING = Kind("denoising", "ecgbench.papers.ecg.denoising:Denoising")
BEAT_CLASSES = Kind("beat-classes", "ecgbench.papers.ecg.beat_classes:BeatClasses")
PACED_BEATS = Kind("paced-beats", "ecgbench.papers.ecg.beat_classes:PacedBeats")
VENTRICULAR_RUNS = Kind("ventricular-runs", "ecgbench.papers.ecg.beat_classes:VentricularRuns")
AF_INTERVALS = Kind("af-intervals", "ecgbench.papers.ecg.atrial:AfIntervals")
AF_EPISODES = Kind("af-episodes", "ecgbench.papers.ecg.atrial:AfEpisodes")
EPISODES = Kind("episodes", "ecgbench.papers.ecg.episodes:Episodes")
FIBRILLATION = Kind("fibrillation", "ecgbench.papers.ecg.quality:Fibrillation")
SIGNAL_QUALITY = Kind("signal-quality", "ecgbench.papers.ecg.quality:SignalQuality")
VARIABILITY = Kind("variability", "ecgbench.papers.ecg.variability:VariabilityErrors")
HEART_FAILURE = Kind("heart-failure", "ecgbench.papers.ecg.heart_failure:HeartFailure")
TWELVE_LEAD = Kind("twelve-lead", "ecgbench.papers.ecg.twelve_lead:TwelveLead")

KINDS = Kinds(sys.modules[__name__])
