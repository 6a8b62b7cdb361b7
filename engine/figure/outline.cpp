#include "figure/outline.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/text.hpp"
#include "figure/glyphs.hpp"

namespace trellis {
namespace {

// `path` is SVG's, with M, L, C and Z only, and spaces between all its parts.
template <class Transform>
void append_path(Outline& outline, std::string_view path, Transform transform) {
    const std::vector<std::string_view> words = split(path);
    const auto point_at = [&](std::size_t i) {
        return transform(Point{std::stod(std::string(words[i])), std::stod(std::string(words[i + 1]))});
    };
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == "M" || words[i] == "L") outline.pieces.push_back({point_at(i + 1), words[i] == "M"});
        if (words[i] == "C") outline.pieces.push_back({point_at(i + 5), false, {{point_at(i + 1), point_at(i + 3)}}});
    }
}

void append_polygon(Outline& outline, std::span<const Point> corners) {
    for (const Point& corner : corners) outline.pieces.push_back({corner, &corner == corners.data()});
}

// Clockwise; mirrored, it runs the other way and so cuts a hole.
void append_box(Outline& outline, const Box& box, double radius, bool mirrored) {
    radius = std::clamp(radius, 0.0, std::max(0.0, std::min(box.width, box.height) / 2));
    constexpr double arc = 0.5523;  // how far a control point goes towards the corner, for a quarter circle
    const auto at = [&](double x, double y) { return box.centre() + Point{mirrored ? -x : x, y}; };
    const std::array<Point, 5> corners = {at(-box.width / 2, -box.height / 2), at(box.width / 2, -box.height / 2),
                                          at(box.width / 2, box.height / 2), at(-box.width / 2, box.height / 2)};
    for (std::size_t i = 0; i < 4; ++i) {
        const Point corner = corners.at(i);
        const auto towards = [&](Point other) {
            return corner +
                   (other - corner) * (radius / std::max(1e-9, std::hypot(other.x - corner.x, other.y - corner.y)));
        };
        const Point before = towards(corners.at((i + 3) % 4));
        const Point after = towards(corners.at((i + 1) % 4));
        outline.pieces.push_back({before, i == 0});
        if (radius > 0)
            outline.pieces.push_back(
                {after, false, {{before + (corner - before) * arc, after + (corner - after) * arc}}});
    }
}

char32_t code_point(std::string_view character) {
    const auto lead = static_cast<unsigned char>(character[0]);
    char32_t value = character.size() == 1 ? lead : lead & (0x7F >> std::min<std::size_t>(character.size(), 7));
    for (const char byte : character.substr(1)) value = value << 6 | (byte & 0x3F);
    return value;
}

struct Outliner {
    std::vector<Outline>* outlines;

    Outline& begin(Ink ink) const { return outlines->emplace_back(Outline{{}, ink}); }

    void operator()(const shape::Rectangle& shape) const {
        append_box(begin(shape.fill), shape.box, shape.radius, false);
        Outline& ring = begin(shape.stroke);
        for (const double grown : {shape.line_width, -shape.line_width}) {
            append_box(ring,
                       Box::around(shape.box.centre(), std::max(0.0, shape.box.width + grown),
                                   std::max(0.0, shape.box.height + grown)),
                       shape.radius > 0 ? shape.radius + grown / 2 : 0, grown < 0);
        }
    }

    void operator()(const shape::Line& shape) const {
        Outline& outline = begin(shape.ink);
        for (std::size_t i = 1; i < shape.points.size(); ++i) {
            const Point from = shape.points[i - 1];
            const Point to = shape.points[i];
            const double length = std::hypot(to.x - from.x, to.y - from.y);
            if (length == 0) continue;
            const Point side = Point{to.y - from.y, from.x - to.x} * (shape.width / 2 / length);
            append_polygon(outline, std::array{from + side, to + side, to - side, from - side});
            if (i > 1) append_box(outline, Box::around(from, shape.width, shape.width), shape.width / 2, false);
        }
    }

    void operator()(const shape::Area& shape) const {
        if (shape.points.empty()) return;
        Outline& outline = begin(shape.ink);
        append_polygon(outline, shape.points);
        for (const double x : {shape.points.back().x, shape.points.front().x})
            outline.pieces.push_back({{x, shape.base}});
    }

    void operator()(const shape::Triangle& shape) const { append_polygon(begin(shape.ink), shape.corners); }

    void operator()(const shape::Text& shape) const {
        const std::span<const TextGlyph> font =
            shape.face == Face::bold || shape.face == Face::heading ? bold_text_glyphs : text_glyphs;
        const double scale = font_size(shape.face) / 1000;
        std::vector<const TextGlyph*> glyphs;
        double width = 0;
        for (std::string_view rest = shape.text; !rest.empty(); rest.remove_prefix(first_character(rest).size())) {
            const auto found = std::ranges::find(font, code_point(first_character(rest)), &TextGlyph::character);
            glyphs.push_back(&*(found != font.end() ? found : std::ranges::find(font, U'?', &TextGlyph::character)));
            width += glyphs.back()->advance;
        }
        Outline& outline = begin(shape.ink);
        double x = shape.align == Align::left ? 0 : shape.align == Align::centre ? -width / 2 : -width;
        for (const TextGlyph* glyph : glyphs) {
            append_path(outline, glyph->path, [&](Point point) {
                const Point offset = Point{x + point.x, 330 - point.y} * scale;  // capitals are 660 tall
                return shape.at + (shape.upwards ? Point{offset.y, -offset.x} : offset);
            });
            x += glyph->advance;
        }
    }

    void operator()(const shape::Letter& shape) const {
        append_path(begin(shape.ink), capitals.at(static_cast<std::size_t>(shape.letter - 'A')).path, [&](Point point) {
            return Point{shape.box.x + point.x * shape.box.width, shape.box.y + point.y * shape.box.height};
        });
    }
};

}  // namespace

std::vector<Outline> outlines_of(const Figure& figure) {
    std::vector<Outline> outlines;
    for (const Shape& shape : figure.shapes) std::visit(Outliner{&outlines}, shape);
    std::erase_if(outlines, [](const Outline& outline) { return outline.ink.opacity == 0 || outline.pieces.empty(); });
    return outlines;
}

}  // namespace trellis
