#pragma once

#include "core/model/table.h"
#include "core/model/time_format.h"

#include <span>

namespace npuscope {

/// Writes one HTML file that needs no other and runs no script. All that it is given is shown as plain text.
class HtmlPage {
public:
    struct Item {
        std::string title;
        std::string text;
        /// The id of a heading to link to.
        std::string anchor;
    };

    explicit HtmlPage(std::string_view title);

    void heading(std::string_view text, std::string_view id = {});
    void paragraph(std::string_view text);
    /// Dimmed.
    void note(std::string_view text);
    /// Highlighted.
    void warning(std::string_view text);
    void numberedList(std::span<const Item> items);
    /// `width` is in CSS pixels.
    void picture(std::string_view png, int width, std::string_view description);
    /// Rows past `mostRows` are counted.
    void table(const Table& table, const TimeFormat& format, std::size_t mostRows);

    std::string finish() &&;

private:
    std::string m_html;
};

} // namespace npuscope
