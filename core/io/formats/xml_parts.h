#pragma once

#include "core/io/formats/table_source.h"

#include <span>

namespace fraudlens::reading {

[[nodiscard]] bool zipHolds(const ByteSource& file, std::string_view member);

/// Receives the elements of one XML part of a workbook, named without their prefixes.
class XmlVisitor {
public:
    struct Attribute {
        std::string_view name;
        std::string_view value;
    };

    /// The first attribute of this name, or nothing.
    [[nodiscard]] static std::string_view valueOf(std::span<const Attribute> attributes,
                                                  std::string_view name);
    /// The same as a count, or `otherwise`.
    [[nodiscard]] static std::size_t countOf(std::string_view text, std::size_t otherwise);

    virtual ~XmlVisitor() = default;
    virtual void open(std::string_view name, std::span<const Attribute> attributes) = 0;
    virtual void close(std::string_view /*name*/) {}
    virtual void text(std::string_view /*text*/) {}
};

/// Unpacks a member within the spool's limits and parses it. False if there is none of this name.
bool visitPart(const ByteSource& file, std::string_view member, const TextSpool& spool,
               XmlVisitor& visitor);

} // namespace fraudlens::reading
