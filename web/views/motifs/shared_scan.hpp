#pragma once

#include <array>

#include "state/hit_table.hpp"
#include "views/view.hpp"

namespace trellis::web {

// A scan, with a library's motifs shared among one worker per core.
class SharedScan {
public:
    void ask(ScanRequest request, std::size_t motif_count, const std::string& first_lane);
    void clear();

    // Null until every share has been answered at least once; `show` then says why.
    const ScanResult* first() const { return complete_ ? shards_.front().latest() : nullptr; }
    const ScanResult* show();
    bool fresh() const;
    HitTable& table() { return table_; }
    Notes notes() const;
    // Changes with the table.
    unsigned version() const { return version_; }

private:
    std::array<Query<ScanRequest>, 8> shards_;
    std::size_t used_ = 0;
    bool complete_ = false;
    unsigned version_ = 0;
    HitTable table_;
};

}  // namespace trellis::web
