#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

namespace fraudlens {

[[nodiscard]] inline QString qs(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

[[nodiscard]] inline QString capitalised(std::string_view text) {
    const QString word = qs(text);
    return word.left(1).toUpper() + word.mid(1);
}

/// Qt reads a tooltip as HTML when it looks like HTML, so plain text must be escaped.
[[nodiscard]] inline QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// For buttons, tabs, menus and form labels, where an ampersand marks a shortcut.
[[nodiscard]] inline QString withoutMnemonic(QString text) {
    return text.replace('&', "&&");
}

[[nodiscard]] inline std::filesystem::path pathOf(const QString& text) {
    return text.toStdString();
}

} // namespace fraudlens
