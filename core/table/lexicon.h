#pragma once

// The lexicon: what the words in a column's name, and a few in its cells, hint at. A name is only
// a hint. Whoever asks must let the column's values and times decide.

#include <array>
#include <string_view>

namespace fraudlens {

/// Words that hint at one thing, in lower case and parted by spaces.
struct Hint {
    std::string_view words;
};

/// What an owner of rows, or entity, is to a payment.
enum class Owner { Person, Account, Card, Counterparty, Device, Contact };

/// The words of one kind act alike in every guess.
struct OwnerKind {
    Owner owner;
    std::string_view noun;   ///< In a history feature's words.
    std::string_view groups; ///< What its values are called when it is the group.
    Hint hint;
};

/// Of two in one name, as in `merchant_account`, the later entry is the likelier meaning.
inline constexpr auto ownerKinds = std::to_array<OwnerKind>({
    {Owner::Account, "account", "accounts", {"account acct iban wallet konto cuenta compte conta"}},
    {Owner::Person,
     "customer",
     "customers",
     {"customer cust client member cardholder policyholder holder entity buyer payer sender "
      "shopper "
      "nameorig kunde cliente"}},
    {Owner::Person, "customer", "users", {"user"}},
    {Owner::Person, "patient", "patients", {"patient"}},
    {Owner::Card, "card", "cards", {"card cc pan karte tarjeta carte cartao"}},
    {Owner::Counterparty,
     "merchant",
     "groups",
     {"merchant merch vendor seller store shop supplier provider mid händler haendler comercio "
      "commerçant loja"}},
    {Owner::Counterparty,
     "recipient",
     "groups",
     {"recipient payee beneficiary receiver counterparty dest destination namedest"}},
    {Owner::Counterparty, "terminal", "groups", {"terminal atm pos tid"}},
    {Owner::Device, "device", "groups", {"device fingerprint gerät dispositivo appareil"}},
    {Owner::Contact, "address", "groups", {"address addr ip ipaddress"}},
    {Owner::Contact, "email", "groups", {"email mail"}},
    {Owner::Contact, "phone", "groups", {"phone msisdn"}},
});

/// What is run together with a word for an owner, as in `customerid`.
inline constexpr auto ownerEndings = std::to_array<std::string_view>({"id", "num", "number"});

namespace hint {

// Identifiers and codes.

inline constexpr Hint id{"id"};
inline constexpr Hint uuid{"uuid guid"};
inline constexpr Hint numbering{"no nr num number"};
inline constexpr Hint key{"key ref"};
inline constexpr Hint reference{"reference"};
inline constexpr Hint code{"code"};
inline constexpr Hint name{"name"};
inline constexpr Hint rowId{"unnamed0 rowid"};
inline constexpr Hint rowNumber{"index idx row rownum serial"};
inline constexpr Hint postcode{"zip zipcode postcode"};
inline constexpr Hint otherCode{"plz"};
inline constexpr Hint standardCode{"mcc naics sic iin"};
/// A card's first digits, or a histogram's bar.
inline constexpr Hint codeIfLong{"bin"};
inline constexpr Hint codedPlace{"branch"};
/// They have codes, as in `issuer_no`, but own no rows.
inline constexpr Hint codedThing{"bank issuer acquirer agent product"};
/// A name with one of these is no code, whatever else it says.
inline constexpr Hint quantity{
    "time date day days month year amount score count total fold age is has n"};
/// As in `no_of_cards`.
inline constexpr Hint of{"of"};

// Around a word for an owner.

inline constexpr Hint ownerDetail{
    "id no nr num number key hash token ref reference uuid name credit debit bank masked"};
inline constexpr Hint ownerSide{
    "billing shipping delivery orig origin source src from to tx transaction"};
/// Alone and over small numbers, these are as often counts or positions.
inline constexpr Hint ownerOrQuantity{"cc pos atm"};
/// Many values, but none is an individual.
inline constexpr Hint kindOfThing{
    "city town state region country mcc category type job bin agent currency first last street"};
/// A card's first use of one tells something.
inline constexpr Hint kindOfUse{"category mcc country channel type"};
inline constexpr Hint personName{
    "first last name firstname lastname fullname surname nameorig namedest"};
inline constexpr Hint personalNumber{"phone ssn"};
inline constexpr Hint personalDetail{"street ssn iban"};
inline constexpr Hint contact{"email phone address"};
inline constexpr Hint sex{"sex gender male female"};
/// A value that stands in for an owner.
inline constexpr Hint nobody{
    "guest guestuser guestcheckout anonymous anon unknown none other unregistered walkin nobody "
    "default cash undefined notset"};

// Times.

inline constexpr Hint event{"trans transaction tx txn trx event incident purchase order payment "
                            "auth claim booking charge psp"};
inline constexpr Hint otherEvent{
    "bind open opened signup sign registration registered join joined expiry expiration expires "
    "issue issued since last first previous prev due dob birth updated modified settled "
    "settlement"};
inline constexpr Hint laterChange{
    "updated modified changed closed resolved settled settlement refunded reviewed completed"};
inline constexpr Hint birth{"dob birth birthday birthdate born"};
inline constexpr Hint moment{"time timestamp date datetime"};
inline constexpr Hint shortMoment{"epoch dt ts"};
inline constexpr Hint ownTime{"step unixtime createdat"};
inline constexpr Hint momentDetail{
    "unix utc stamp local created at in s ms sec secs seconds millis milliseconds hours days"};
inline constexpr Hint zone{"timezone zone tz offset"};
inline constexpr Hint inUtc{"utc gmt"};
inline constexpr Hint created{"created opened"};
inline constexpr Hint deadline{
    "due deadline end expiry expires expiration respond response reply until by"};
inline constexpr Hint duration{"duration elapsed length end"};
inline constexpr Hint risingWithTime{
    "time timestamp date epoch unix year month week day days hours seconds"};
inline constexpr Hint unixTime{"unix epoch timestamp"};
/// Numbers under such a name may be dates: as Unix time, as 20240131, or as a spreadsheet's days.
inline constexpr Hint mayBeUnixTime{"time date timestamp at ts epoch"};
inline constexpr Hint mayBeCompactDate{"date dt day datum datetime time timestamp ts created"};
inline constexpr Hint mayBeSerialDate{"date datetime datum created"};
/// The parts of a date and its clock.
inline constexpr Hint year{"year"};
inline constexpr Hint month{"month"};
inline constexpr Hint day{"day"};
inline constexpr Hint dayOfMonth{"dayofmonth"};
inline constexpr Hint hour{"hour"};
inline constexpr Hint minute{"minute min"};
inline constexpr Hint second{"second sec"};
inline constexpr Hint partDetail{"of the date"};
/// The units of a numeric time.
inline constexpr Hint inMilliseconds{"ms millis milliseconds"};
inline constexpr Hint inSeconds{"s sec secs second seconds"};
inline constexpr Hint inHours{"hour hours"};
inline constexpr Hint inDays{"day days"};
/// In the name of a date on which a label became known.
inline constexpr Hint labelEvent{
    "label labeled labelled chargeback cbk cb dispute disputed fraud confirmed outcome"};
inline constexpr Hint reported{"reported"};
inline constexpr Hint earlier{"last previous prev prior"};

// Labels and their values.

inline constexpr Hint fraud{"fraud"};
inline constexpr Hint fraudulent{"fraudulent"};
inline constexpr Hint isFraud{"isfraud"};
inline constexpr Hint foreignFraud{"betrug fraude"};
inline constexpr Hint chargeback{"chargeback cbk"};
inline constexpr Hint dispute{"dispute disputed"};
inline constexpr Hint churn{"churn churned"};
inline constexpr Hint leaving{"exited attrition"};
inline constexpr Hint loanDefault{"default defaulted"};
inline constexpr Hint anomaly{"anomaly outlier"};
inline constexpr Hint otherRareEvent{"spam laundering suspicious bad failure flag"};
/// The whole name of a label, a word that is likely in one, and one that is possible.
inline constexpr Hint wholeLabel{
    "isfraudulent class label target y ischurn ytrue truth groundtruth"};
inline constexpr Hint likelyLabel{"label target laundering"};
inline constexpr Hint possibleLabel{
    "class outcome result response survived suspicious bad actual diagnosis failure spam klasse "
    "classe clase"};
/// What another system said, or what is known of other cases.
inline constexpr Hint aboutLabels{
    "flagged score prob probability risk scenario type reason prior previous past history count "
    "rate alert rule"};
inline constexpr Hint leak{"fraud label target class leak leaked leaky chargeback outcome churn"};
/// In a list of disputes: what a reason or a verdict says, and what its column may be called.
inline constexpr Hint fraudReason{"unauthorized unauthorised stolen counterfeit takeover skimming"};
inline constexpr Hint verdict{"verdict confirmed label outcome result decision"};
inline constexpr Hint reason{"reason type category cause grund motivo motif"};
inline constexpr Hint remark{
    "note notes comment comments description remark team analyst queue source owner department"};
inline constexpr Hint posting{"posted posting settled settlement captured"};
inline constexpr Hint negation{"not non no"};
/// As `classKey` spells them.
inline constexpr Hint yes{"1 y t"};
inline constexpr Hint no{"0 -1 n f"};
inline constexpr Hint uninspected{"unkn unknown unlabelled unlabeled uninspected unreviewed "
                                  "unchecked pending notinspected notreviewed"};
inline constexpr Hint tick{"x"};

// Other tools' scores.

inline constexpr Hint prediction{"predicted prediction pred"};
inline constexpr Hint modelOutput{"proba logit xgboost xgb lgbm"};
inline constexpr Hint score{"score prob probability"};
inline constexpr Hint scoreMaker{"model ml vendor"};
inline constexpr Hint maybeScore{"scores model forest logistic"};
inline constexpr Hint risk{"risk"};
inline constexpr Hint share{"ratio rate share fraction pct percent window avg mean"};
/// The columns that scoring adds.
inline constexpr Hint ownScore{"score earlierscore"};
inline constexpr Hint ownAlert{"alert earlieralert"};

// Money.

inline constexpr Hint amount{"amount amt betrag montant importe monto importo valor bedrag"};
inline constexpr Hint price{"price charges cost"};
inline constexpr Hint total{"total"};
inline constexpr Hint gross{"gross brutto"};
inline constexpr Hint paid{"paid main grand"};
/// Money that is a part of what was paid, or something else altogether.
inline constexpr Hint notPaid{
    "discount fee fees tax taxes vat shipping handling postage tip gratuity insurance commission "
    "surcharge refund refunded disputed dispute outstanding balance limit net subtotal lineitem "
    "item unit"};
inline constexpr Hint cents{"cents cent minor pence"};
inline constexpr Hint valueOrSum{"value val sum"};
inline constexpr Hint statistic{
    "avg mean average median std max min ratio count window log z scaled"};
inline constexpr Hint currency{"currency ccy curr waehrung währung devise moneda moeda valuta"};
inline constexpr Hint aboutCurrency{"is same mismatch match foreign rate"};
inline constexpr Hint homeCurrency{"home billing"};
inline constexpr Hint inOneCurrency{"usd eur gbp jpy chf cad aud inr brl cny base converted home"};

// The lines around a table.

/// As in X1, X2.
inline constexpr Hint placeholder{"x v col column var field q"};
inline constexpr Hint unitOrType{
    "years year yrs days seconds s min h km kg m cm int integer float double string text "
    "numeric bool boolean yyyy utc"};
inline constexpr Hint totalRow{"total totals sum grandtotal"};

} // namespace hint
} // namespace fraudlens
