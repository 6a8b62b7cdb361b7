#pragma once

#include "state/document.hpp"

namespace trellis::web {

// The places in a document that take an input.
TRELLIS_ENUM(Slot, chain, chain_against, chain_sequences, chain_positives, chain_negatives, pair_first, pair_second,
             hmm_model, hmm_sequences, hmm_labels, motifs, motif_sequences, motif_library, patterns, unaligned, profile,
             profile_sequences, profile_unaligned, profile_others, profile_database, profile_library, family_sequences,
             family_alignment, family_query, family_database, family_profile, family_library, genome, gene_model,
             membrane_proteins, promoter_dna, nucleosome_dna)

const Input& input_in(const Document& document, Slot slot);

// Puts an input in its place, and resets what depended on the old one.
void place(Document& document, Slot slot, Input input);

// Makes it the Motifs view's motif: as sites if it has them, else as a matrix.
void use_motif(Document& document, const Motif& motif);

// Shows the Profiles view's search of these sequences with a library.
void search_library(Document& document, Input library, Input sequences);

// Shows their multiple alignment.
void align_sequences(Document& document, Input sequences);

}  // namespace trellis::web
