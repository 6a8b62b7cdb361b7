#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/fields.hpp"

namespace trellis {

using Symbol = std::uint16_t;

TRELLIS_ENUM(AlphabetKind, dna, rna, protein, letters, words)

// The symbols of a model or sequence. Codes below size() are the symbols themselves; DNA, RNA and protein follow
// them with ambiguity codes, each standing for several members.
class Alphabet {
public:
    static constexpr std::size_t max_symbols = 60'000;
    static constexpr Symbol no_symbol = 0xFFFF;

    Alphabet() = default;
    // Recognises DNA, RNA and protein in any order and case.
    explicit Alphabet(std::vector<std::string> symbols);
    static Alphabet of_letters(std::string_view letters);
    static const Alphabet& standard(AlphabetKind kind);

    AlphabetKind kind() const { return kind_; }
    bool is_nucleic() const { return kind_ == AlphabetKind::dna || kind_ == AlphabetKind::rna; }
    bool is_biological() const { return is_nucleic() || kind_ == AlphabetKind::protein; }
    std::size_t size() const { return size_; }
    std::size_t code_count() const { return names_.size(); }
    std::span<const std::string> symbols() const { return std::span(names_).first(size_); }
    const std::string& name(Symbol code) const { return names_[code]; }
    std::span<const Symbol> members(Symbol code) const { return members_[code]; }

    // N or X.
    std::optional<Symbol> unknown() const { return unknown_; }
    Symbol complement(Symbol code) const { return complements_[code]; }
    void reverse_complement(std::span<Symbol> codes) const;

    // The other case of a symbol is accepted unless it is a symbol too.
    std::optional<Symbol> find(std::string_view name) const;
    Symbol encode(char letter) const { return by_letter_[static_cast<unsigned char>(letter)]; }
    std::string spell(std::span<const Symbol> codes) const;

    // "DNA", or "the alphabet H, T".
    std::string description() const;

    bool operator==(const Alphabet& other) const { return names_ == other.names_; }

private:
    void add_code(std::string name, std::vector<Symbol> members);
    void add_ambiguity_codes();

    AlphabetKind kind_ = AlphabetKind::letters;
    std::size_t size_ = 0;
    std::vector<std::string> names_;
    std::vector<std::vector<Symbol>> members_;
    std::vector<Symbol> complements_;
    std::optional<Symbol> unknown_;
    std::unordered_map<std::string, Symbol> by_name_;
    std::array<Symbol, 256> by_letter_{};
};

// DNA or RNA if nine letters in ten are bases or N, and the rest could be; else protein.
AlphabetKind guess_alphabet(std::string_view letters);

}  // namespace trellis
