<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fraudlens.FraudLens</id>
  <name>FraudLens</name>
  <summary>Find rare events in tables</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      FraudLens is for people who look for rare events in tables, card fraud first. Open a CSV file,
      compare models on cross-validated precision-recall curves, choose a threshold for a real goal,
      see why each row was flagged, and score new rows. It makes no network connection.
    </p>
  </description>
  <launchable type="desktop-id">org.fraudlens.FraudLens.desktop</launchable>
  <provides>
    <binary>fraudlens</binary>
    <mediatype>application/x-fraudlens-project</mediatype>
    <mediatype>application/x-fraudlens-model</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2027-01-02"/>
    <release version="0.2.0" date="2027-01-01"/>
    <release version="0.1.0" date="2026-12-31"/>
  </releases>
</component>
