#include "ui/charts/export_choices.h"

#include <QCryptographicHash>
#include <QSettings>

namespace fraudlens {
namespace {

/// Titles and footnotes hold the user's names, which suit neither a key nor the settings file.
QString digestOf(const QString& text) {
    return QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha1).toHex().left(16);
}

template <class Value>
void recall(const QSettings& settings, const char* key, Value& value) {
    value = settings.value(key, value).template value<Value>();
}

template <class Value>
void recall(const QSettings& settings, const char* key, std::optional<Value>& value) {
    if (settings.contains(key)) {
        value = settings.value(key).value<Value>();
    }
}

template <class Value>
void remember(QSettings& settings, const char* key, const Value& value) {
    settings.setValue(key, value);
}

template <class Value>
void remember(QSettings& settings, const char* key, const std::optional<Value>& value) {
    if (value) {
        settings.setValue(key, *value);
    } else {
        settings.remove(key);
    }
}

/// Leaves the settings in the chart's own group.
void forEachChoice(QSettings& settings, const ChartSpec& spec, auto& choices, const auto& visit) {
    settings.beginGroup("export");
    visit("format", choices.format);
    visit("width", choices.size.width);
    visit("height", choices.size.height);
    visit("dpi", choices.size.dpi);
    visit("textPoints", choices.size.textPoints);
    visit("greyscale", choices.edits.greyscale);
    settings.beginGroup(digestOf(spec.title));
    visit("title", choices.edits.title);
    visit("footnote", choices.edits.footnote);
    visit("withoutBand", choices.edits.withoutBand);
    visit("withoutMarker", choices.edits.withoutMarker);
    visit("xFrom", choices.edits.x.from);
    visit("xTo", choices.edits.x.to);
    visit("yFrom", choices.edits.y.from);
    visit("yTo", choices.edits.y.to);
}

} // namespace

ExportChoices recallChoices(const ChartSpec& spec) {
    QSettings settings;
    ExportChoices choices;
    forEachChoice(settings, spec, choices,
                  [&](const char* key, auto& value) { recall(settings, key, value); });
    std::optional<QString>& footnote = choices.edits.footnote;
    if (footnote && !footnote->isEmpty() &&
        settings.value("footnoteOf").toString() != digestOf(spec.caption)) {
        footnote.reset();
    }
    return choices;
}

void rememberChoices(const ChartSpec& spec, const ExportChoices& choices) {
    QSettings settings;
    forEachChoice(settings, spec, choices,
                  [&](const char* key, const auto& value) { remember(settings, key, value); });
    settings.setValue("footnoteOf", digestOf(spec.caption));
}

} // namespace fraudlens
