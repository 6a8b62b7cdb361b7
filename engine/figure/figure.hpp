#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "figure/ink.hpp"

namespace trellis {

// In CSS pixels, with y downwards.
struct Point {
    double x = 0;
    double y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
};

struct Box {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    static Box around(Point centre, double width, double height) {
        return {centre.x - width / 2, centre.y - height / 2, width, height};
    }
    double right() const { return x + width; }
    double bottom() const { return y + height; }
    Point centre() const { return {x + width / 2, y + height / 2}; }
    bool contains(Point point) const { return point.x >= x && point.x < right() && point.y >= y && point.y < bottom(); }
};

enum class Face : std::uint8_t { small, body, bold, heading, mono };
enum class Align : std::uint8_t { left, centre, right };

constexpr double font_size(Face face) {
    return face == Face::small ? 13 : face == Face::heading ? 18 : face == Face::mono ? 14 : 15;
}
double text_width(std::string_view text, Face face);
// Cut, with an ellipsis, to fit.
std::string fitted(std::string_view text, Face face, double width);

namespace shape {

struct Rectangle {
    Box box;
    Ink fill;
    Ink stroke = ink::none;
    double radius = 0;
    double line_width = 1;
};

struct Line {
    std::vector<Point> points;
    Ink ink;
    double width = 1;
};

// Between a curve that runs from left to right and the level `base`.
struct Area {
    std::vector<Point> points;
    double base = 0;
    Ink ink;
};

struct Triangle {
    std::array<Point, 3> corners;
    Ink ink;
};

struct Text {
    Point at;  // halfway up the capitals
    std::string text;
    Face face = Face::body;
    Align align = Align::left;
    Ink ink = ink::text;
    bool upwards = false;
};

// The outline of a capital, stretched to fill the box.
struct Letter {
    Box box;
    char letter = 'A';
    Ink ink;
};

}  // namespace shape

using Shape = std::variant<shape::Rectangle, shape::Line, shape::Area, shape::Triangle, shape::Text, shape::Letter>;

// A part that can be picked. What the numbers mean is up to the figure.
struct Target {
    Box box;
    std::string name;
    std::uint32_t first = 0;
    std::uint32_t second = 0;
};

// A picture as a list of shapes, which the page paints and the writers export.
struct Figure {
    double width = 0;
    double height = 0;
    std::string title;
    std::vector<Shape> shapes;
    std::vector<Target> targets;
    Box plot;  // where the data are, for figures that pan

    void add(Shape shape) { shapes.push_back(std::move(shape)); }
    void line(Point from, Point to, Ink ink, double line_width = 1) { add(shape::Line{{from, to}, ink, line_width}); }
    void text(Point at, std::string content, Face face = Face::body, Align align = Align::left, Ink ink = ink::text) {
        add(shape::Text{at, std::move(content), face, align, ink});
    }
    // A line with a head at its last point.
    void arrow(std::vector<Point> points, Ink ink, double line_width);

    // The topmost target under a point.
    const Target* target_at(Point point) const;
};

}  // namespace trellis
