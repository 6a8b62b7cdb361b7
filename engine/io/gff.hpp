#pragma once

#include "core/text.hpp"

namespace trellis {

// GFF3 reserves punctuation in every column.
inline std::string gff_text(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        const bool plain = is_letter(c) || is_digit(c) ||
                           (std::string_view(".:^*$@!+_?-|").contains(c) &&
                            (!escaped.empty() || !std::string_view("@+-").contains(c)));
        escaped += plain ? std::string(1, c) : std::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return escaped;
}

}  // namespace trellis
