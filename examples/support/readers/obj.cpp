#include "examples/support/readers/obj.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include <steer/navigation/nav_mesh.hpp>

#include "examples/support/readers/table.hpp"

namespace sim {
namespace {

using Polygons = steer::MeshPolygons<double>;
using Words = std::span<const std::string_view>;

/// These say nothing of where one can walk. Any other word is refused, since skipping a mistyped vertex
/// would shift all later indices.
constexpr std::string_view skipped_statements =
    "vt vn vp l p g s o mg mtllib usemtl maplib usemap lod bevel c_interp d_interp shadow_obj trace_obj "
    "cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con ctech stech";

Result<glm::dvec3> parse_vertex(Words fields) {
    // A weight or a color may follow the position.
    constexpr std::array<std::size_t, 4> counts{3, 4, 6, 7};
    if (std::find(counts.begin(), counts.end(), fields.size()) == counts.end()) {
        return Error{"v takes x y z, and perhaps a weight or a color, but this has " +
                     std::to_string(fields.size()) + " values"};
    }
    std::vector<double> values;
    for (const std::string_view field : fields) {
        const auto value = parse_value(field);
        if (!value) return Error{"a value of this vertex " + value.error()};
        values.push_back(*value);
    }
    return glm::dvec3(values[0], values[1], values[2]);
}

/// Takes `v`, `v/vt`, `v//vn` or `v/vt/vn`. A negative index counts back from the last vertex so far.
Result<std::uint32_t> parse_corner(std::string_view field, std::size_t vertices_so_far) {
    const std::string_view digits = field.substr(0, field.find('/'));
    const char* const end = digits.data() + digits.size();
    std::int32_t index = 0;
    const auto parsed = std::from_chars(digits.data(), end, index);
    if (parsed.ec != std::errc{} || parsed.ptr != end ||
        field.find_first_not_of("0123456789-/") != std::string_view::npos)
        return Error{excerpt(field) + " is not a vertex index"};
    if (index == 0) return Error{"this face has the index 0, but vertices count from 1"};

    const std::int64_t from_zero = index > 0 ? index - 1 : static_cast<std::int64_t>(vertices_so_far) + index;
    if (from_zero < 0) {
        return Error{"this face has the index " + std::to_string(index) + ", but only " +
                     std::to_string(vertices_so_far) + " vertices come before it"};
    }
    return static_cast<std::uint32_t>(from_zero);
}

Result<std::vector<std::uint32_t>> parse_face(Words fields, std::size_t vertices_so_far) {
    if (fields.size() < 3)
        return Error{"a face needs 3 vertices, but this has " + std::to_string(fields.size())};
    std::vector<std::uint32_t> face;
    for (const std::string_view field : fields) {
        const auto corner = parse_corner(field, vertices_so_far);
        if (!corner) return Error{corner.error()};
        face.push_back(*corner);
    }
    return face;
}

/// Returns the mistake, if there is one.
std::optional<std::string> apply_statement(Polygons& polygons, Words statement) {
    static const std::vector<std::string_view> skipped = words(skipped_statements);
    const std::string name = lower_case(statement[0]);
    if (name == "v") {
        const auto vertex = parse_vertex(statement.subspan(1));
        if (!vertex) return vertex.error();
        polygons.vertices.push_back(*vertex);
    } else if (name == "f") {
        const auto face = parse_face(statement.subspan(1), polygons.vertices.size());
        if (!face) return face.error();
        polygons.faces.push_back(*face);
    } else if (std::find(skipped.begin(), skipped.end(), name) == skipped.end()) {
        return excerpt(statement[0]) + " is not v, f or another statement of an OBJ file";
    }
    return {};
}

std::string why_refused(steer::MeshStatus status) {
    switch (status) {
        case steer::MeshStatus::not_convex:
            return "this face is not convex as seen from above; export it as triangles";
        case steer::MeshStatus::edge_with_three_faces:
            return "this face is the third on one of its edges";
        case steer::MeshStatus::too_many_vertices:
            return "this face is over the limit of " + std::to_string(Polygons::max_face_size) + " vertices";
        case steer::MeshStatus::no_ground:
            return "neither this face nor any other has an area as seen from above; y must be up";
        default:
            return "this face cannot be part of a navigation mesh";
    }
}

// With the line of each face. Their indices are in range.
Result<std::pair<Polygons, std::vector<std::size_t>>> read_faces(const std::string& path) {
    const auto lines = read_lines(path, obj_limits);
    if (!lines) return Error{lines.error()};

    Polygons polygons;
    std::vector<std::size_t> face_lines;
    for (auto line = lines->begin(); line != lines->end(); ++line) {
        const std::size_t number = line->number;
        std::string text(without_comment(line->text));
        // A backslash at its end joins a line to the next.
        while (text.ends_with('\\') && line + 1 != lines->end()) {
            text.back() = ' ';
            text += without_comment((++line)->text);
        }
        const auto statement = words(text);
        if (statement.empty()) continue;
        if (const auto mistake = apply_statement(polygons, statement))
            return error_at(path, number, *mistake);
        face_lines.resize(polygons.faces.size(), number);
    }
    if (polygons.faces.empty()) return error_in(path, "the mesh has no face");
    for (std::size_t i = 0; i < polygons.faces.size(); ++i) {
        const std::vector<std::uint32_t>& face = polygons.faces[i];
        if (face.size() > Polygons::max_face_size)
            return error_at(path, face_lines[i], why_refused(steer::MeshStatus::too_many_vertices));
        if (const std::size_t last = *std::max_element(face.begin(), face.end());
            last >= polygons.vertices.size()) {
            return error_at(path, face_lines[i],
                            "this face has the index " + std::to_string(last + 1) + ", but the file has " +
                                std::to_string(polygons.vertices.size()) + " vertices");
        }
    }
    return std::pair(std::move(polygons), std::move(face_lines));
}

// Ear clipping, since a level's faces may be concave. A convex one becomes a fan around its first corner.
void add_triangles(const std::vector<glm::dvec3>& vertices, std::vector<std::uint32_t> face,
                   std::vector<std::uint32_t>& indices) {
    glm::dvec3 normal(0);
    for (std::size_t i = 2; i < face.size(); ++i)
        normal +=
            glm::cross(vertices[face[i - 1]] - vertices[face[0]], vertices[face[i]] - vertices[face[0]]);
    const auto turn = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return glm::dot(glm::cross(vertices[b] - vertices[a], vertices[c] - vertices[a]), normal);
    };
    const auto is_ear = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        return turn(a, b, c) >= 0 && std::none_of(face.begin(), face.end(), [&](std::uint32_t other) {
                   return turn(a, b, other) > 0 && turn(b, c, other) > 0 && turn(c, a, other) >= 0;
               });
    };
    while (face.size() >= 3) {
        std::size_t ear = 1;
        while (ear + 1 < face.size() && !is_ear(face[ear - 1], face[ear], face[ear + 1])) ++ear;
        indices.insert(indices.end(), {face[ear - 1], face[ear], face[(ear + 1) % face.size()]});
        face.erase(face.begin() + static_cast<std::ptrdiff_t>(ear));
    }
}

}  // namespace

Result<Polygons> read_obj(const std::string& path) {
    const auto file = read_faces(path);
    if (!file) return Error{file.error()};
    const auto& [polygons, face_lines] = *file;
    const steer::MeshResult result = steer::NavMesh<glm::dvec2>().set_polygons(polygons);
    if (result.status != steer::MeshStatus::ok)
        return error_at(path, face_lines[result.face], why_refused(result.status));
    return polygons;
}

Result<steer::LevelGeometry<float>> read_level(const std::string& path) {
    const auto file = read_faces(path);
    if (!file) return Error{file.error()};
    const Polygons& polygons = file->first;
    steer::LevelGeometry<float> level;
    for (const glm::dvec3& vertex : polygons.vertices) level.vertices.emplace_back(vertex);
    for (const auto& face : polygons.faces) add_triangles(polygons.vertices, face, level.indices);
    return level;
}

}  // namespace sim
