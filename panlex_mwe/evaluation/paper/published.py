"""The figures that Salehi and Cook (2013) report, measured on PanLex as it then was."""

_COMBINATIONS = ("mean", "product", "median", "min", "max")
_MEASURES = ("sw", "lcs", "lev1", "lev2")
VARIANTS = [(how, measure) for how in _COMBINATIONS for measure in _MEASURES]

# In the order of VARIANTS: word 1, word 2 and the whole, on REDDY.
TABLE_5 = [
    (0.541, 0.396, 0.637), (0.525, 0.431, 0.649), (0.405, 0.200, 0.523), (0.481, 0.263, 0.577),
    (0.451, 0.287, 0.410), (0.430, 0.233, 0.434), (0.299, 0.128, 0.311), (0.294, 0.188, 0.364),
    (0.443, 0.334, 0.544), (0.408, 0.365, 0.553), (0.315, 0.054, 0.376), (0.404, 0.134, 0.523),
    (0.420, 0.176, 0.312), (0.347, 0.225, 0.307), (0.362, 0.310, 0.248), (0.386, 0.345, 0.338),
    (0.371, 0.408, 0.345), (0.406, 0.430, 0.335), (0.279, 0.362, 0.403), (0.380, 0.349, 0.406),
]  # fmt: skip
# The verb and the particle, on BANNARD.
TABLE_6 = [
    (0.369, 0.510), (0.406, 0.509), (0.335, 0.454), (0.340, 0.460),
    (0.315, 0.316), (0.339, 0.299), (0.322, 0.280), (0.342, 0.284),
    (0.316, 0.409), (0.352, 0.423), (0.295, 0.387), (0.309, 0.368),
    (0.262, 0.210), (0.329, 0.251), (0.307, 0.278), (0.310, 0.281),
    (0.141, 0.288), (0.268, 0.299), (0.145, 0.450), (0.170, 0.398),
]  # fmt: skip

# In how many of the 100 folds each language was chosen.
TABLE_2 = {
    "ces": 100, "nob": 100, "por": 100, "tha": 99, "fra": 95,
    "cmn": 94, "nld": 93, "ron": 91, "hin": 67, "rus": 43,
}  # fmt: skip
TABLE_3 = {
    "eus": 100, "lit": 100, "slv": 100, "heb": 99, "arb": 98,
    "ces": 95, "slk": 92, "lat": 79, "tgl": 74, "pol": 44,
}  # fmt: skip
TABLE_4 = {
    "fra": 100, "isl": 100, "tha": 100, "ind": 92, "spa": 90,
    "tam": 87, "tur": 83, "cat": 79, "oci": 76, "ron": 69,
}  # fmt: skip

# The string method alone, and averaged with the distributional one.
TABLE_7 = {
    "sw": (0.637, 0.735),
    "lcs": (0.649, 0.742),
    "lev1": (0.523, 0.724),
    "lev2": (0.577, 0.726),
}
DISTRIBUTIONAL = 0.714
TABLE_8 = {"precision": 0.862, "recall": 0.718, "f1": 0.774, "accuracy": 0.693}

BEST_SINGLE = {"reddy": ("Portuguese", 0.497), "bannard": ("Lithuanian", 0.350)}
COVERAGE_AND_USEFULNESS = {"reddy": 0.80, "bannard": 0.50}
ERRORS = ("cutting edge", "melting pot", "gold mine", "ivory tower")

_FAMILIES = {
    "Austroasiatic": "vie", "Austronesian": "ind tgl zsm", "Baltic": "lit lvs", "Basque": "eus",
    "Celtic": "bre cym", "Chinese": "cmn", "Constructed": "epo", "Dravidian": "tam tel",
    "Germanic": "afr dan deu eng isl ltz nld nob swe", "Hellenic": "ell", "Indic": "hin mar",
    "Iranian": "pes", "Italic": "lat", "Japonic": "jpn", "Kam-Tai": "tha", "Kartvelian": "kat",
    "Koreanic": "kor", "Romance": "cat fra glg ita oci por ron spa", "Semitic": "arb heb",
    "Slavic": "bul ces hrv mkd pol rus slk slv srp ukr", "Turkic": "tur", "Uralic": "ekk fin hun",
}  # fmt: skip
FAMILY = {code: family for family, codes in _FAMILIES.items() for code in codes.split()}
