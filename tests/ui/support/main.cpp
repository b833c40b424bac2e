#include "tests/support/files.h"

#include <QApplication>
#include <gmock/gmock.h>

int main(int argc, char** argv) {
    const fraudlens::test::TempFolder settings;
    qputenv("XDG_CONFIG_HOME", settings.path().c_str());
    qputenv("XDG_RUNTIME_DIR", settings.path().c_str());
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    testing::InitGoogleMock(&argc, argv);
    const QApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
