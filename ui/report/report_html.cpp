// What the report says.
#include "core/base/format.h"
#include "core/present/book_words.h"
#include "core/present/data_words.h"
#include "core/present/desk_words.h"
#include "core/present/figures.h"
#include "core/present/recommendation.h"
#include "core/present/rule_words.h"
#include "core/present/score_words.h"
#include "core/present/sentences.h"
#include "ui/charts/chart_export.h"
#include "ui/common/text.h"
#include "ui/plots/data_plots.h"
#include "ui/plots/desk_plots.h"
#include "ui/plots/explain_plots.h"
#include "ui/plots/result_plots.h"
#include "ui/report/report.h"

#include <QDate>
#include <QFile>
#include <QMap>
#include <algorithm>

namespace fraudlens {
namespace {

QString escaped(std::string_view text) {
    return qs(text).toHtmlEscaped();
}

QString tableHtml(const Grid& grid, const char* figureAlignment = "right") {
    if (grid.empty()) {
        return {};
    }
    constexpr std::size_t mostRoomyColumns = 8;
    QString html = R"(<table width="100%" cellspacing="0" cellpadding="3">)";
    for (const auto& line : grid) {
        const QString tag = &line == grid.data() ? "th" : "td";
        html += "<tr>";
        for (const std::string& cell : line) {
            QString text = escaped(cell);
            // Qt would break a heading of a narrow column inside a word, so the break is made here.
            const bool isNarrow = &line == grid.data() && line.size() > mostRoomyColumns;
            if (isNarrow && text.contains(' ')) {
                text.replace(text.indexOf(' '), 1, "<br>");
            }
            html += "<" + tag + " align=\"" + (&cell == line.data() ? "left" : figureAlignment) +
                    (isNarrow ? R"(" style="white-space: nowrap">)" : "\">") + text + "</" + tag +
                    ">";
        }
        html += "</tr>\n";
    }
    return html + "</table>";
}

QString pictureHtml(const ChartPicture& picture, const PictureSize& size, const QString& title) {
    return QString(R"(<p><img width="%1" height="%2" src="data:image/png;base64,)")
               .arg(qRound(size.width * 96))
               .arg(qRound(size.height * 96)) +
           picture.bytes().toBase64() + R"(" alt=")" + title.toHtmlEscaped() + "\"></p>";
}

QString findingsHtml(std::span<const Finding> findings) {
    QString items;
    for (const Finding& finding : findings) {
        items += "<li>" + escaped(finding.message) + "</li>\n";
    }
    return findings.empty() ? "<p>Nothing was found that would make a result wrong.</p>"
                            : "<ul>" + items + "</ul>";
}

QString rulesHtml(const Comparison& comparison, Setup setup) {
    std::erase_if(setup.entries, [](const ListedEntry& listed) { return !listed.ticked; });
    const Grid grid = ruleGrid(&comparison, setup);
    if (grid.empty()) {
        return {};
    }
    return "<h2>The rules</h2>" + tableHtml(grid).replace("<table ", R"(<table class="wide" )") +
           "<p>" + escaped(ruleFootnote(comparison, setup)) + "</p>";
}

QString policyRulesHtml(const Comparison& comparison, const Setup& setup) {
    const Grid grid = policyRuleGrid(&comparison, setup);
    if (grid.empty()) {
        return {};
    }
    return "<h2>The policy's rules</h2>" +
           tableHtml(grid).replace("<table ", R"(<table class="wide" )") + "<p>" +
           escaped(policyRuleFootnote(comparison, setup)) + "</p>";
}

/// By week, by amount, and by the first category of a few values.
QString segmentsHtml(const Dataset& data, const Tuning& tuning, const Policy& policy) {
    QString html;
    const auto add = [&](const std::string& title, const SegmentBy& by) {
        constexpr std::size_t mostLines = 27;
        Grid grid = segmentGrid(data, tuning, makeSegments(data, *tuning.tested, by), policy);
        if (grid.size() > 2 && grid.size() <= mostLines) {
            html += (html.isEmpty() ? R"(<h2 class="page">By )" : "<h2>By ") + escaped(title) +
                    ", in hindsight</h2>" +
                    tableHtml(grid).replace("<table ", R"(<table class="wide" )");
        }
    };
    if (spansWeeks(data)) {
        add("week", {SegmentBy::Kind::Week});
    }
    if (!data.amounts.empty()) {
        add("amount", {SegmentBy::Kind::Amount});
    }
    const auto kind = std::ranges::find_if(data.features, [](const Feature& one) {
        return one.isCategory() && one.levels.size() <= 15;
    });
    if (kind != data.features.end()) {
        add(kind->spec.column, {.column = kind->spec.column});
    }
    return html;
}

/// In one pass, so that a user's text is never taken for a blank.
QString fillBlanks(const QString& name, const QMap<QString, QString>& parts) {
    QFile file(":/report/" + name + ".html");
    file.open(QIODevice::ReadOnly);
    const QStringList pieces = QString::fromUtf8(file.readAll()).split("{{");
    QString html = pieces.front();
    for (const QString& piece : pieces.mid(1)) {
        html += parts.value(piece.section("}}", 0, 0)) + piece.section("}}", 1);
    }
    return html;
}

} // namespace

Report::Report(const Monitoring& monitoring, const std::filesystem::path& book)
    : template_("desk") {
    parts_ = {{"name", escaped(book.filename().string())},
              {"period", QDate::currentDate().toString(Qt::ISODate)},
              {"status", escaped(statusSentence(monitoring))},
              {"model", monitoring.model
                            ? escaped("The model now in use: " + modelSentence(*monitoring.model))
                            : ""},
              {"footnote", escaped(weekFootnote(monitoring))},
              {"moved", escaped(movedSentence(monitoring))}};
    if (monitoring.weeks.empty() || !monitoring.model) {
        return;
    }
    parts_["period"] = escaped(formatCount(monitoring.weeks.size(), "week", "weeks") + " from " +
                               monitoring.weeks.front().start);
    parts_["weeks"] = tableHtml(weekGrid(monitoring)).replace("<table ", R"(<table class="wide" )");
    constexpr double height = 2.3;
    addChart("recall", deskPlot(monitoring, DeskFigure::Recall), height);
    addChart("precision", deskPlot(monitoring, DeskFigure::Precision), height);
    addChart("alerts", deskPlot(monitoring, DeskFigure::Alerts), height);
    if (!monitoring.model->plan.amount.empty()) {
        addChart("money", deskPlot(monitoring, DeskFigure::Money), height);
    }
}

Report::Report(const ReportContent& content) : template_("comparison") {
    const OpenData& open = *content.open;
    const Comparison& comparison = *content.comparison;
    const Setup& setup = content.setup;
    const Dataset& data = *comparison.data;
    const Standing& chosen = chosenStanding(comparison, setup);
    const Recommendation advice = recommend(comparison, setup, Digits::Rounded);
    const Focus focus{comparison, setup.entries, chosen, advice.policy};
    const std::vector<Placing> placings = rank(comparison, setup.rankBy);
    const bool byTime = comparison.plan->testedPeriod().has_value();
    parts_ = {
        {"title",
         escaped(setup.report.title.empty() ? "Where to draw the line" : setup.report.title)},
        {"author", setup.report.author.empty() ? "" : " · " + escaped(setup.report.author)},
        {"note",
         setup.report.note.empty()
             ? ""
             : R"(<p class="note">)" + escaped(setup.report.note).replace('\n', "<br>") + "</p>"},
        {"name", escaped(data.name())},
        {"date", QDate::currentDate().toString(Qt::ISODate)},
        {"recommendation", escaped(advice.sentence)},
        {"figures", tableHtml(advice.figures)},
        {"trust", escaped(advice.trust)},
        {"money", escaped(advice.money)},
        {"budgets", tableHtml(budgetGrid(comparison, chosen, advice.policy, setup.report))},
        {"gain", escaped(gainSentence(comparison, setup, advice.policy))},
        {"rules", policyRulesHtml(comparison, setup) + rulesHtml(comparison, setup)},
        {"segments", segmentsHtml(data, *chosen.tuning, advice.policy)},
        {"headline", escaped(dataHeadline(data))},
        {"roles",
         escaped(rolesLine(open) + (isLabelGuessed(open) ? ". The label was guessed." : ""))},
        {"findings", findingsHtml(open.findings(*comparison.plan))},
        {"comparison", tableHtml(comparisonGrid(comparison, placings))},
        {"ties", escaped(withFlattery(tiesSentence(placings, setup.rankBy), comparison.standings))},
        {"method", tableHtml(methodGrid(comparison), "left")},
    };
    addChart("curve", resultPlot(focus, ResultView::PrecisionRecall), 3.5);
    addChart("spread",
             byTime ? resultPlot(focus, ResultView::Windows)
                    : boxPlot(comparison, placings, setup.entries),
             3.3);
    if (content.importance.empty()) {
        parts_["drivers"] =
            chosen.hasOwnPolicy()
                ? "<p>Only rules decide. They are spelled out under Method.</p>"
                : "<p>These scores come from another tool, so what drives them is unknown.</p>";
    } else {
        addChart("drivers", importancePlot(content.importance, chosen.result.entry, 12), 3.3);
    }
}

void Report::addChart(const QString& blank, ChartSpec spec, double height) {
    charts_.push_back({blank, std::move(spec), {6.6, height, 200}});
}

QString Report::html() const {
    QMap<QString, QString> parts = parts_;
    for (const Chart& chart : charts_) {
        parts[chart.blank] = pictureHtml(chart.picture.value(), chart.size, chart.spec.title);
    }
    parts["body"] = fillBlanks(template_, parts);
    return fillBlanks("report", parts);
}

} // namespace fraudlens
