#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"
#include "tests/support/suite.h"

using namespace npuscope;

class FuzzSeedsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seedsAreAcceptedAndTheirMutantsKeepEveryPromise_data() {
        QTest::addColumn<QByteArray>("name");
        for (const fuzz::Target& target : fuzz::targets())
            QTest::newRow(std::string(target.name).c_str()) << QByteArray(target.name.data(), target.name.size());
    }

    void seedsAreAcceptedAndTheirMutantsKeepEveryPromise() {
        QFETCH(QByteArray, name);
        const fuzz::Target& target = *fuzz::targetNamed(name.toStdString());
        const std::vector<std::string> seeds = fuzz::seedsOf(target.name);
        QVERIFY(!seeds.empty());
        std::minstd_rand random(seeds.size());
        for (const std::string& seed : seeds) {
            QVERIFY2(target.run(seed, fuzz::Depth::Parser) && target.run(seed, fuzz::Depth::Product), seed.c_str());
            for (int count = 0; count < 20; ++count) {
                std::string mutant = seed;
                fuzz::mutateTokens(mutant, {}, random);
                QVERIFY_THROWS_NO_EXCEPTION(target.run(mutant, fuzz::Depth::Product));
            }
        }
    }
};

const bool isRegistered = test::registerSuite<FuzzSeedsTest>();

#include "fuzz_seeds_test.moc"
