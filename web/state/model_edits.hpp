#pragma once

#include "hmm/model.hpp"

namespace trellis::web {

// Sets one entry of a row, named as for_each_entry names it, and scales the others so that the row still sums to 1.
void set_keeping_sum(Hmm& hmm, Row row, std::size_t entry, double probability);

}  // namespace trellis::web
