#pragma once

// Everything that is saved, shared and undone. It holds inputs and choices, never results.
// Its field names are those of the workspace format: add fields, but do not rename or drop any.

#include "api/decode.hpp"
#include "api/logo.hpp"
#include "api/scan.hpp"

namespace trellis::web {

TRELLIS_ENUM(ViewName, hmm, motifs)
TRELLIS_ENUM(HmmTab, decode)
TRELLIS_ENUM(MotifTab, logo, scan)

struct HmmDocument {
    HmmTab tab = HmmTab::decode;
    Input model;
    Input sequences;
    Input known_labels;
    std::uint32_t record = 0;
    TRELLIS_FIELDS(HmmDocument, tab, model, sequences, known_labels, record)
};

struct MotifDocument {
    MotifTab tab = MotifTab::logo;
    Input motifs;
    std::uint32_t chosen = 0;
    std::optional<AlphabetKind> alphabet;
    std::optional<MatrixRows> rows;
    std::string background = "uniform";
    double pseudocount = default_pseudocount;
    bool even_pseudocounts = false;
    LogoOptions logo;
    Input sequences;
    std::uint32_t record = 0;
    double pvalue = default_p_value;
    std::optional<double> threshold;  // in bits, in place of the p-value
    bool both_strands = true;
    bool whole_library = false;
    TRELLIS_FIELDS(MotifDocument, tab, motifs, chosen, alphabet, rows, background, pseudocount, even_pseudocounts, logo,
                   sequences, record, pvalue, threshold, both_strands, whole_library)
};

struct Document {
    ViewName view = ViewName::hmm;
    HmmDocument hmm;
    MotifDocument motifs;
    TRELLIS_FIELDS(Document, view, hmm, motifs)
};

// Each view on its first example.
Document first_document();

}  // namespace trellis::web
