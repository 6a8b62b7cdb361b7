#include "api/matrix.hpp"

#include "explain/hmm_explanations.hpp"
#include "figure/svg.hpp"
#include "io/table.hpp"

namespace trellis {
namespace {

void add_viterbi_pointers(Trellis& trellis, DpMatrix& matrix, Cell cell) {
    const std::size_t column = matrix.first_column + cell.column;
    if (matrix.values[matrix.index(cell)] == log_zero) return;
    for (const Term& term : trellis.best_terms(column, static_cast<State>(cell.row))) {
        if (term.column < matrix.first_column || term.state >= matrix.rows()) continue;
        matrix.pointer_from.push_back(matrix.index(cell));
        matrix.pointer_to.push_back(
            matrix.index({term.state, static_cast<std::uint32_t>(term.column - matrix.first_column)}));
    }
}

}  // namespace

void write_matrix(const DpMatrix& matrix, MatrixFormat format, NumberScale scale, const TextSink& sink) {
    constexpr std::size_t most_typeset_cells = 5000;
    if (format == MatrixFormat::data) return;
    if (format == MatrixFormat::tsv) return sink(Table{matrix.table(scale, 10)}.tsv());
    if (matrix.values.size() > most_typeset_cells)
        fail("{} cells are too many for a figure; choose a part of up to {}", with_commas(matrix.values.size()),
             with_commas(most_typeset_cells));
    sink(format == MatrixFormat::latex ? matrix.latex(scale) : to_svg(draw_dp_matrix(matrix, {scale})));
}

MatrixResult run(const MatrixRequest& request, Session& session) {
    const std::shared_ptr<Decoded> decoded = Decoded::of(request, session);
    Trellis& trellis = decoded->trellis();
    const CompiledHmm& hmm = trellis.hmm();
    const auto length = static_cast<std::uint32_t>(trellis.length());
    const std::uint32_t from = request.from.value_or(hmm.forward.silent.empty() ? 1 : 0);
    const std::uint32_t to = std::min(request.to.value_or(length), length);
    require_within("the first position", from, 0, to);
    if (std::uint64_t{to - from + 1} * hmm.states() > max_matrix_cells)
        fail("that is more than {} cells; choose fewer positions (--from, --to)", with_commas(max_matrix_cells));

    MatrixResult result{{name_of(request.kind), hmm.model.state_names(), {}, from}, std::nullopt, decoded->notes};
    DpMatrix& matrix = result.matrix;
    for (std::uint32_t column = from; column <= to; ++column)
        matrix.column_symbols.push_back(column > 0 ? hmm.model.alphabet.name(trellis.sequence()[column - 1]) : "");
    matrix.values.resize(matrix.rows() * matrix.columns());
    for (std::uint32_t column = from; column <= to; ++column) {
        for (std::uint32_t row = 0; row < matrix.rows(); ++row) {
            matrix.values[matrix.index({row, column - from})] =
                trellis.value(request.kind, column, static_cast<State>(row));
            if (request.kind == MatrixKind::viterbi) add_viterbi_pointers(trellis, matrix, {row, column - from});
        }
        if (request.kind != MatrixKind::viterbi && request.kind != MatrixKind::posterior) continue;
        for (const State state : trellis.path_in(column)) matrix.path.push_back(matrix.index({state, column - from}));
    }
    if (request.scale == NumberScale::plain && request.kind != MatrixKind::posterior)
        result.underflow_position = trellis.underflow_column(static_cast<Pass>(request.kind));
    write_matrix(matrix, request.format, request.scale, session.output);
    return result;
}

ExplainResult run(const ExplainRequest& request, Session& session) {
    const std::shared_ptr<Decoded> decoded = Decoded::of(request, session);
    Trellis& trellis = decoded->trellis();
    ExplainResult result{.notes = decoded->notes};
    if (request.state && !request.position) fail("give a position with the state");
    const std::size_t column = request.position.value_or(request.kind == MatrixKind::backward ? 0 : trellis.length());
    require_within("the position", static_cast<double>(column), request.position && !request.state ? 1 : 0,
                   static_cast<double>(trellis.length()));
    if (request.position && !request.state) {
        result.explanation = explain_position(trellis, column);
    } else {
        const std::optional<State> state =
            request.state ? trellis.hmm().model.find_state(*request.state) : trellis.hmm().forward.terminal();
        if (!state) fail("the model has no state named {}", request.state.value_or(""));
        result.explanation = explain_cell(trellis, request.kind, column, *state, request.scale);
        const bool sourceless = request.kind == MatrixKind::posterior ||
                                (request.state && trellis.value(request.kind, column, *state) == log_zero);
        for (const Term& term : sourceless ? std::vector<Term>() : trellis.terms(request.kind, column, *state)) {
            if (term.state >= trellis.hmm().states()) continue;
            result.source_rows.push_back(term.state);
            result.source_columns.push_back(static_cast<std::uint32_t>(term.column));
        }
    }
    result.plain_text = result.explanation.plain_text();
    return result;
}

}  // namespace trellis
