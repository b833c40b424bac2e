#include "ui/common/banner.h"

#include "ui/common/widgets.h"

#include <QAccessible>

namespace fraudlens {

Banner::Banner() : label_(makeLabel()) {
    setLayout(
        across({{label_, 1}, makeButton("dismiss", "Dismiss", {}, [this] { hide(); }, "link")}));
    layout()->setContentsMargins(8, 2, 4, 2);
    fade_.setSingleShot(true);
    fade_.setInterval(12'000);
    connect(&fade_, &QTimer::timeout, this, &QWidget::hide);
    hide();
}

Banner& Banner::above(const QWidget* widget) {
    const QWidget* window = widget->window();
    auto* banner = window->findChild<Banner*>();
    return banner != nullptr ? *banner : above(window->parentWidget());
}

void Banner::showProblem(const QString& text) {
    present(text, "problem");
    fade_.stop();
}

void Banner::showNotice(const QString& text) {
    present(text, "done");
    fade_.start();
}

QString Banner::text() const {
    return isHidden() ? QString() : label_->text();
}

void Banner::present(const QString& text, const char* look) {
    label_->setText(text);
    setAccessibleName(text);
    setLook(this, look);
    show();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

} // namespace fraudlens
