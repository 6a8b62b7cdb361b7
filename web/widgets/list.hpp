#pragma once

#include <functional>

#include "sequence/sequence.hpp"
#include "widgets/controls.hpp"

namespace trellis::web::ui {

struct ListColumn {
    std::string name;
    float width = 90;  // 0 hides it
    bool numeric = false;
    bool mono = false;
};

struct Sorting {
    std::size_t column = 0;
    bool descending = false;

    bool operator==(const Sorting&) const = default;
};

struct List {
    std::string name;
    std::vector<ListColumn> columns;
    std::size_t rows = 0;
    std::function<Names(std::size_t row)> cells;  // called for visible rows only; empty while they load
    std::optional<std::size_t> selected;
    std::optional<Sorting> sorting;  // if it can be sorted
    std::size_t most_shown = 10;
    // Paints into a row's last column.
    std::function<void(std::size_t row, Box box)> paint_last;
    float row_height = 25;
};

struct ListInput {
    std::optional<std::size_t> picked;
    std::optional<Sorting> sorting;
    Range visible;
};

ListInput list(const List& list);

}  // namespace trellis::web::ui
