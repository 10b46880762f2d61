"""PTB-XL's 71 SCP-ECG statements and their superclasses, in plain words."""

NORMAL = "NORM"  # a statement, and a superclass of that one statement
SUPERCLASSES = {
    NORMAL: "Normal ECG",
    "MI": "Signs of a myocardial infarction, old or recent",
    "STTC": "Changes of the ST segment or T wave",
    "CD": "A conduction disturbance",
    "HYP": "Signs of an enlarged chamber or a thick wall",
}
DIAGNOSES = {  # by superclass
    NORMAL: {NORMAL: SUPERCLASSES[NORMAL]},
    "MI": {
        "IMI": "Inferior infarction",
        "ILMI": "Inferolateral infarction",
        "IPMI": "Inferoposterior infarction",
        "IPLMI": "Inferoposterolateral infarction",
        "AMI": "Anterior infarction",
        "ASMI": "Anteroseptal infarction",
        "ALMI": "Anterolateral infarction",
        "LMI": "Lateral infarction",
        "PMI": "Posterior infarction",
        "INJAS": "Subendocardial injury in the anteroseptal leads",
        "INJAL": "Subendocardial injury in the anterolateral leads",
        "INJIN": "Subendocardial injury in the inferior leads",
        "INJIL": "Subendocardial injury in the inferolateral leads",
        "INJLA": "Subendocardial injury in the lateral leads",
    },
    "STTC": {
        "NDT": "Abnormal T waves that point to no one cause",
        "NST_": "ST changes that point to no one cause",
        "DIG": "ST-T changes as from digitalis",
        "LNGQT": "Long QT interval",
        "ISC_": "Ischaemic ST-T changes in no one region",
        "ISCAN": "Ischaemic changes in the anterior leads",
        "ISCAS": "Ischaemic changes in the anteroseptal leads",
        "ISCAL": "Ischaemic changes in the anterolateral leads",
        "ISCIN": "Ischaemic changes in the inferior leads",
        "ISCIL": "Ischaemic changes in the inferolateral leads",
        "ISCLA": "Ischaemic changes in the lateral leads",
        "ANEUR": "ST-T changes as from a ventricular aneurysm",
        "EL": "Changes as from electrolytes or a drug",
    },
    "CD": {
        "1AVB": "First-degree AV block",
        "2AVB": "Second-degree AV block",
        "3AVB": "Complete AV block",
        "CRBBB": "Complete right bundle branch block",
        "IRBBB": "Incomplete right bundle branch block",
        "CLBBB": "Complete left bundle branch block",
        "ILBBB": "Incomplete left bundle branch block",
        "LAFB": "Left anterior fascicular block",
        "LPFB": "Left posterior fascicular block",
        "IVCD": "Slow conduction in the ventricles, of no usual pattern",
        "WPW": "Pre-excitation (Wolff-Parkinson-White)",
    },
    "HYP": {
        "LVH": "Left ventricular hypertrophy",
        "RVH": "Right ventricular hypertrophy",
        "SEHYP": "Septal hypertrophy",
        "LAO/LAE": "Left atrial overload or enlargement",
        "RAO/RAE": "Right atrial overload or enlargement",
    },
}
FORMS = {  # without the four that are diagnoses too
    "ABQRS": "Abnormal QRS shape",
    "QWAVE": "Q waves",
    "VCLVH": "QRS voltages as in left ventricular hypertrophy",
    "HVOLT": "High QRS voltage",
    "LVOLT": "Low QRS voltage in the limb and chest leads",
    "STD_": "ST depression",
    "STE_": "ST elevation",
    "LOWT": "Flat T waves",
    "INVT": "Inverted T waves",
    "NT_": "Minor T-wave changes",
    "TAB_": "Abnormal T waves",
    "LPR": "Long PR interval",
    "PVC": "Premature ventricular beats",
    "PAC": "Premature atrial beats",
    "PRC(S)": "Premature beats of unstated origin",
}
RHYTHMS = {
    "SR": "Sinus rhythm",
    "SBRAD": "Sinus bradycardia",
    "STACH": "Sinus tachycardia",
    "SARRH": "Sinus arrhythmia",
    "AFIB": "Atrial fibrillation",
    "AFLT": "Atrial flutter",
    "SVTAC": "Supraventricular tachycardia",
    "PSVT": "Paroxysmal supraventricular tachycardia",
    "SVARR": "An irregular supraventricular rhythm",
    "BIGU": "Bigeminy: every second beat is early",
    "TRIGU": "Trigeminy: every third beat is early",
    "PACE": "Paced rhythm",
}
SUPERCLASS_OF = {code: superclass for superclass, own in DIAGNOSES.items() for code in own}
STATEMENTS = (*SUPERCLASS_OF, *FORMS, *RHYTHMS)
WORDS = {
    code: words
    for group in (SUPERCLASSES, *DIAGNOSES.values(), FORMS, RHYTHMS)
    for code, words in group.items()
}
CODES = tuple(WORDS)  # the order of `diagnose`'s result


def with_superclasses(statements: frozenset[str]) -> frozenset[str]:
    """Add the superclass of each diagnosis to an ECG's statements."""
    return statements | {SUPERCLASS_OF[code] for code in statements if code in SUPERCLASS_OF}
