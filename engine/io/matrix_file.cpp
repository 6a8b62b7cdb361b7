// Tables of counts or probabilities: JASPAR, HOMER, Cluster-Buster and whatever a spreadsheet saves. Each may follow
// a '>' header, run either way, and label its letters, its positions, both or neither.

#include <algorithm>
#include <numeric>
#include <ranges>
#include <set>

#include "io/motif_file.hpp"
#include "io/sequence_file.hpp"
#include "io/table.hpp"

namespace trellis {
namespace {

using Rows = std::vector<std::vector<double>>;

struct RawTable {
    Header header;
    std::size_t line = 0;
    bool homer = false;
    std::string column_letters;
    std::string row_letters;
    Rows rows;
    std::vector<std::size_t> row_lines;
    std::vector<bool> first_filled;
    // Where "1.200" stands, and what the other cells say of whether a point marks decimals.
    std::optional<std::size_t> doubtful_line;
    bool has_decimal_point = false;
    bool has_no_point = false;
    // Between tabs, "10 120" may be one count or two.
    std::set<std::size_t> word_counts;
    bool has_spaced_count = false;
};

bool is_single_letter(const std::string& cell) { return cell.size() == 1 && is_letter(cell[0]); }

bool counts_up(std::span<const double> numbers) {
    return std::ranges::adjacent_find(numbers, [](double a, double b) { return b != a + 1 && (a != -1 || b != 1); }) ==
           numbers.end();
}

Rows transposed(const Rows& rows) {
    Rows columns(rows.front().size(), std::vector<double>(rows.size()));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (std::size_t j = 0; j < columns.size(); ++j) columns[j][i] = rows[i][j];
    }
    return columns;
}

bool have_equal_sums(const Rows& rows) {
    const auto sum_of = [](const std::vector<double>& row) { return std::accumulate(row.begin(), row.end(), 0.0); };
    return std::ranges::all_of(
        rows, [&](const auto& row) { return std::abs(sum_of(row) - sum_of(rows[0])) <= 0.02 * sum_of(rows[0]); });
}

// Which of a spreadsheet's cells hold something, up to the last that does.
std::vector<bool> filled_cells(std::string_view line) {
    std::vector<bool> filled;
    for (const std::string& cell : cells_between(line, separator_of(line))) filled.push_back(!cell.empty());
    while (!filled.empty() && !filled.back()) filled.pop_back();
    return filled;
}

// Words, or a word over numbered positions; not a row of numbers whose first is spoilt.
bool is_title(std::span<const std::string> cells, bool below_letters) {
    if (parse_number(cells[0])) return false;
    std::vector<double> numbers;
    for (const std::string& cell : cells) {
        if (const std::optional<double> number = parse_number(cell)) numbers.push_back(*number);
    }
    return numbers.size() < 2 || 2 * numbers.size() <= cells.size() || (!below_letters && counts_up(numbers));
}

void note_marks(RawTable& table, std::string_view line, std::span<const std::string> cells, std::size_t line_number) {
    if (line.find_first_of("\t;\"") == std::string_view::npos) return;
    for (const std::string& cell : cells) {
        if (!cell.contains('.'))
            table.has_no_point = table.has_no_point || cell != "0";
        else if (has_doubtful_mark(cell))
            table.doubtful_line = table.doubtful_line.value_or(line_number);
        else
            table.has_decimal_point = true;
    }
    table.word_counts.insert(split(line).size());
    const auto is_spaced = [](const std::string& cell) { return cell.contains(' ') && ungrouped(cell); };
    if (line.contains('\t') && std::ranges::any_of(spreadsheet_cells(line), is_spaced)) table.has_spaced_count = true;
}

// `rows` are positions, which all have the same number of sites if their marks were read rightly.
void require_clear_marks(const RawTable& table, const Rows& rows, const LineReader& lines) {
    if (table.doubtful_line && table.has_no_point && !table.has_decimal_point && !have_equal_sums(rows))
        lines.fail_at(*table.doubtful_line,
                      "a point in this row could mark decimals or thousands; leave it out, or add a decimal");
    if (table.has_spaced_count && table.word_counts.size() == 1)
        lines.fail_at(table.line,
                      "the spaces in this matrix could separate counts or group thousands; use only tabs between "
                      "counts, and none within");
}

void add_line(RawTable& table, std::string_view line, const LineReader& lines) {
    const std::vector<std::string> all_cells = split_matrix_cells(line);
    std::span<const std::string> cells = all_cells;
    if (cells.empty()) return;
    const auto numbers =
        std::ranges::count_if(cells, [](const std::string& cell) { return parse_number(cell).has_value(); });
    if (table.rows.empty() && numbers == 0 && std::ranges::count_if(cells, is_single_letter) >= 4) {
        table.column_letters.clear();
        for (const std::string& cell : cells) table.column_letters += is_single_letter(cell) ? cell : "";
        return;
    }
    if (is_single_letter(cells[0]) && numbers > 0 && table.column_letters.empty()) {
        // One unlabelled row above labelled ones numbers the positions.
        if (table.row_letters.empty() && table.rows.size() == 1 && counts_up(table.rows[0])) table.rows.clear();
        if (table.row_letters.size() != table.rows.size())
            lines.fail("this row has a letter, but the rows above it have none");
        table.row_letters += cells[0];
        cells = cells.subspan(1);
    } else if (table.rows.empty() && is_title(cells, !table.column_letters.empty())) {
        return;
    } else if (!table.row_letters.empty()) {
        lines.fail("expected a letter and then its numbers");
    } else if (!table.column_letters.empty() && is_single_letter(cells.back())) {
        cells = cells.first(cells.size() - 1);  // the consensus
    }
    const std::vector<bool> filled = filled_cells(line);
    if (table.rows.empty()) table.first_filled = filled;
    if (filled != table.first_filled &&
        (std::ranges::contains(filled, false) || std::ranges::contains(table.first_filled, false)))
        lines.fail("this row and the first have empty cells in different places; write 0 where there is no count");
    note_marks(table, line, cells, lines.line_number());
    table.row_lines.resize(table.rows.size());
    table.rows.push_back(parse_matrix_numbers(cells, lines));
    table.row_lines.push_back(lines.line_number());
    if (table.line == 0) table.line = lines.line_number();
}

MatrixRows orientation(const RawTable& table, const MotifHints& hints, const LineReader& lines) {
    const auto fits = [&](std::size_t count) { return count == 4 || count == 20; };
    const std::size_t height = table.rows.size();
    const std::size_t width = table.rows.front().size();
    if (!fits(height) && !fits(width)) {
        lines.fail_at(table.line, std::format("the matrix is {} by {}, but one side must be 4 bases or 20 amino acids",
                                              height, width));
    }
    if (!fits(height) || table.homer) return MatrixRows::positions;
    if (!fits(width)) return MatrixRows::letters;
    if (hints.rows) return *hints.rows;
    if (height != width)
        return (height == 20) == (hints.alphabet == AlphabetKind::protein) ? MatrixRows::letters
                                                                           : MatrixRows::positions;
    // Each position has the same number of sites.
    const bool by_positions = have_equal_sums(table.rows);
    if (by_positions != have_equal_sums(transposed(table.rows)))
        return by_positions ? MatrixRows::positions : MatrixRows::letters;
    lines.fail_at(table.line,
                  "this square matrix could run either way: are its rows letters or positions? "
                  "Label the rows or columns with their letters, or say which (--rows)");
}

Motif finish(RawTable table, const MotifHints& hints, const LineReader& lines, Notes& notes) {
    MatrixText text{table.header.name, std::string(unprotected(table.header.description)), "", {}, std::nullopt,
                    table.line};
    if (table.rows.empty()) return to_motif(text, lines);
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        if (table.rows[i].size() == table.rows[0].size()) continue;
        lines.fail_at(table.row_lines[i], std::format("this row has {}, but the first has {}",
                                                      counted(table.rows[i].size(), "number"), table.rows[0].size()));
    }
    bool by_letters = !table.row_letters.empty();
    text.letters = by_letters ? table.row_letters : table.column_letters;
    const std::size_t letter_count = text.letters.empty() ? 4 : text.letters.size();
    Rows unnumbered = table.rows;
    for (std::vector<double>& row : unnumbered) row.erase(row.begin(), row.begin() + (row.empty() ? 0 : 1));
    // Four rows of five could also be four letters at five positions, whose sums would then be equal.
    const bool by_positions = !text.letters.empty() || table.rows.size() > 4 ||
                              (have_equal_sums(unnumbered) && !have_equal_sums(transposed(table.rows)));
    const bool numbered =
        !by_letters && table.rows[0].size() == letter_count + 1 && by_positions && counts_up(transposed(table.rows)[0]);
    if (numbered) table.rows = std::move(unnumbered);
    if (text.letters.empty()) {
        by_letters = !numbered && orientation(table, hints, lines) == MatrixRows::letters;
        const bool protein = (by_letters ? table.rows.size() : table.rows[0].size()) == 20;
        const AlphabetKind kind = protein                               ? AlphabetKind::protein
                                  : hints.alphabet == AlphabetKind::rna ? AlphabetKind::rna
                                                                        : AlphabetKind::dna;
        text.letters = join(Alphabet::standard(kind).symbols(), "");
        std::string note =
            std::format("{}: the {} were read as {}", lines.file(), by_letters ? "rows" : "columns", text.letters);
        if (!table.homer && !std::ranges::contains(notes, note)) notes.push_back(std::move(note));
    } else if (!by_letters && table.rows[0].size() != letter_count) {
        lines.fail_at(table.row_lines[0], std::format("this row has {} for {} letters",
                                                      counted(table.rows[0].size(), "number"), letter_count));
    }
    text.rows = by_letters ? transposed(table.rows) : std::move(table.rows);
    require_clear_marks(table, text.rows, lines);
    return to_motif(text, lines);
}

}  // namespace

std::vector<Motif> read_matrices(LineReader& lines, const MotifHints& hints, Notes& notes) {
    std::vector<Motif> motifs;
    RawTable table;
    for (std::string_view line; lines.next_filled(line);) {
        if (is_table_comment(line)) continue;
        if (!is_header(trim(line, "\""))) {
            add_line(table, line, lines);
            continue;
        }
        if (table.line > 0) motifs.push_back(finish(std::move(table), hints, lines, notes));
        const std::string unquoted = join(spreadsheet_cells(line), "\t");
        line = line.starts_with('"') ? std::string_view(unquoted) : trim(line, ",;");
        table = {.header = parse_header(line), .line = lines.line_number()};
        // HOMER: consensus, name, threshold and perhaps more.
        const std::vector<std::string_view> fields = split(line, "\t");
        table.homer = fields.size() >= 3 && parse_number(fields[2]);
        if (!table.homer) continue;
        table.header = parse_header(">" + std::string(unprotected(fields[1])));
        if (table.header.description.empty()) table.header.description = trim(fields[0], "> ");
    }
    motifs.push_back(finish(std::move(table), hints, lines, notes));
    note_assumed_sites(motifs, lines, notes);
    return motifs;
}

}  // namespace trellis
