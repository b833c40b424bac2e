<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fraudlens-project">
    <comment>FraudLens project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="org.fraudlens.FraudLens"/>
    <glob pattern="*.fraudlens"/>
  </mime-type>
  <mime-type type="application/x-fraudlens-model">
    <comment>FraudLens model</comment>
    <sub-class-of type="application/zip"/>
    <icon name="org.fraudlens.FraudLens"/>
    <glob pattern="*.flmodel"/>
  </mime-type>
</mime-info>
