#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace npuscope {

/// One array of records, by the containers that are open around a record and the key taken in each object among them.
struct JsonPlace {
    std::string_view brackets;
    std::vector<std::string_view> keys;
};

/// Where a JSON format keeps its long arrays of records, which is where a file can be cut into windows.
struct JsonShape {
    /// The containers that are open around a record: "[" for a bare array, "{[" for an array in an object.
    std::string_view brackets;
    /// The keys of the record arrays, if an object holds them.
    std::vector<std::string_view> arrayKeys;
    /// A record is an object with one of these keys. Only speed depends on this being true.
    std::vector<std::string_view> markerKeys;
    /// Whether reading may resume at the next record after a syntax error. Not so where that could skip the text
    /// that says whose records they are.
    bool skipsDamage = false;
    /// Whether record arrays may also be the rows of a table, `[[1,2],[3,4]]`, whose records are single numbers. That
    /// lets one shape cut both tables and lists of lists of objects. A row may go on in the next window.
    bool hasRows = false;
    /// Arrays of records that lie elsewhere than `brackets` says. Below, a null place stands for all the others.
    std::vector<JsonPlace> otherPlaces;

    std::string_view bracketsAt(const JsonPlace* place) const { return place ? place->brackets : brackets; }
    /// Goes before a window that starts among records. It gives the continued array the empty key.
    std::string opening(const JsonPlace* place) const;
    /// Goes after a window that ends before a record: a stand-in for that record, and the closing brackets.
    std::string closing(const JsonPlace* place) const;

    /// Whether `text` seems to begin with a record.
    bool startsWithRecord(std::string_view text) const;
    /// A guess at where the last record in `text` starts. It may be wrong, as inside a string: parsing proves it.
    std::optional<std::size_t> guessLastRecord(std::string_view text) const;
};

/// The closing brackets for `open`, innermost first.
std::string closingBrackets(std::string_view open);

/// The position just past the string that opens at `quote`, or `npos` if the text ends first.
std::size_t endOfJsonString(std::string_view text, std::size_t quote);

} // namespace npuscope
