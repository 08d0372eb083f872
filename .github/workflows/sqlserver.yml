name: SQL Server

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  contract:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        include:
          - version: "2019"
            collation: SQL_Latin1_General_CP1_CI_AS
          - version: "2022"
            collation: Latin1_General_CS_AS
    services:
      sqlserver:
        image: mcr.microsoft.com/mssql/server:${{ matrix.version }}-latest
        env:
          ACCEPT_EULA: "Y"
          # The server lives as long as this job, and only the job can reach it.
          MSSQL_SA_PASSWORD: Only-for-this-job-1
        ports:
          - 127.0.0.1:1433:1433
        options: >-
          --health-cmd "/opt/mssql-tools18/bin/sqlcmd -C -b -U sa -P Only-for-this-job-1 -Q 'select 1'"
          --health-interval 5s --health-retries 30
    env:
      PASSWORD: Only-for-this-job-1
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      - name: Create the database
        env:
          CONTAINER: ${{ job.services.sqlserver.id }}
          COLLATION: ${{ matrix.collation }}
        run: |
          sql() { docker exec "$CONTAINER" /opt/mssql-tools18/bin/sqlcmd -C -b -U sa -P "$PASSWORD" -Q "$1"; }
          sql "create database outbox collate $COLLATION"
          sql "alter database outbox set read_committed_snapshot on"
      - name: Run the contract
        run: >-
          .ci/contract 'jdbc:sqlserver://127.0.0.1:1433;databaseName=outbox;trustServerCertificate=true'
          -Doutbox.test.user=sa "-Doutbox.test.password=$PASSWORD"
