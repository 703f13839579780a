#include "core/export/html_page.h"

#include "core/base/text.h"
#include "core/base/translation.h"
#include "core/export/redaction.h"
#include "core/export/table_export.h"

#include <QString>

#include <format>

namespace npuscope {
namespace {

constexpr std::string_view style = "body{font:15px/1.45 system-ui,sans-serif;color:#1c1f24;background:#fff;"
                                   "max-width:1200px;margin:2em auto;padding:0 1em;overflow-wrap:anywhere}"
                                   "h2{margin:1.6em 0 .3em}li{margin:.4em 0}a{color:#1560bd}.note{color:#666}"
                                   ".warning{background:#fdf0d5;border-left:4px solid #d98a00;padding:.4em .8em}"
                                   "img{max-width:100%}.table{overflow-x:auto}"
                                   "table{border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}"
                                   "th,td{padding:3px 10px;text-align:left;overflow-wrap:break-word}"
                                   "th{border-bottom:1px solid #999}tr:nth-child(even){background:#f4f5f7}"
                                   ".number{text-align:right;white-space:nowrap}";

std::string escaped(std::string_view text) {
    return QString::fromStdString(printable(redactPrivateText(text))).toHtmlEscaped().toStdString();
}

std::string cellTag(std::string_view tag, const TableColumn& column, std::string_view text) {
    return std::format("<{0}{1}>{2}</{0}>", tag, column.quantity == ColumnType::Text ? "" : " class=\"number\"",
                       escaped(text));
}

} // namespace

HtmlPage::HtmlPage(std::string_view title)
    : m_html(std::format("<!DOCTYPE html>\n<html lang=\"{2}\">\n<head>\n<meta charset=\"utf-8\">\n"
                         "<meta name=\"viewport\" content=\"width=device-width\">\n"
                         "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n<h1>{0}</h1>\n",
                         escaped(title), style, Tr::translate("en"))) {}

void HtmlPage::heading(std::string_view text, std::string_view id) {
    m_html += std::format("<h2{}>{}</h2>\n", id.empty() ? "" : std::format(" id=\"{}\"", escaped(id)), escaped(text));
}

void HtmlPage::paragraph(std::string_view text) {
    m_html += std::format("<p>{}</p>\n", escaped(text));
}

void HtmlPage::note(std::string_view text) {
    if (!text.empty())
        m_html += std::format("<p class=\"note\">{}</p>\n", escaped(text));
}

void HtmlPage::warning(std::string_view text) {
    m_html += std::format("<p class=\"warning\">{}</p>\n", escaped(text));
}

void HtmlPage::numberedList(std::span<const Item> items) {
    m_html += "<ol>\n";
    for (const auto& [title, text, anchor] : items)
        m_html +=
            std::format("<li><a href=\"#{}\"><b>{}</b></a>: {}</li>\n", escaped(anchor), escaped(title), escaped(text));
    m_html += "</ol>\n";
}

void HtmlPage::picture(std::string_view png, int width, std::string_view description) {
    m_html += std::format("<p><img width=\"{}\" alt=\"{}\" src=\"data:image/png;base64,{}\"></p>\n", width,
                          escaped(description), QByteArray(png.data(), std::ssize(png)).toBase64().toStdString());
}

void HtmlPage::table(const Table& table, const TimeFormat& format, std::size_t mostRows) {
    m_html += "<div class=\"table\"><table>\n<tr>";
    for (const TableColumn& column : table.columns)
        m_html += cellTag("th", column, column.title);
    for (std::size_t row = 0; row < std::min(table.rowCount, mostRows); ++row) {
        m_html += "</tr>\n<tr>";
        for (std::size_t index = 0; index < table.columns.size(); ++index) {
            const TableColumn& column = table.columns[index];
            m_html += cellTag("td", column, displayText(table.cell(row, index), column.quantity, format));
        }
    }
    m_html += "</tr>\n</table></div>\n";
    if (table.rowCount > mostRows)
        note(Tr::translate("And {}.", Tr::translatePlural("{} more row", table.rowCount - mostRows)));
}

std::string HtmlPage::finish() && {
    return std::move(m_html) + "</body>\n</html>\n";
}

} // namespace npuscope
