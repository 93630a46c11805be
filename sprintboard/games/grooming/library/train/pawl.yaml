name: pawl
about: a command-line tool for database migrations
releases: ["1.7", "1.8", "2.0", "2.1", "2.2"]
platforms: [linux, macos, windows, freebsd]
areas:
  connections: reaching and signing in to the database
  runner: applying and rolling back migration files
  autogen: writing a new migration by comparing two schemas
  lint: warning about risky migrations before they run
  seeds: loading sample and reference rows from data files
topics:
  nosql: databases that do not speak SQL
  dashboard: a graphical or web interface
  backups: backing up and restoring databases
  orm: generating application code from a schema
  daemon: running as a background service or on a schedule
  replication: copying live data between databases
defects:
  - id: password-decode
    cause: The password in a database URL is not percent-decoded.
    area: connections
    reports:
      - facts: {key: "%40 is sent to the server literally", version: "2.1.0", os: [linux, "Ubuntu 22.04"], install: "go install", output: "password authentication failed for user \"app\""}
        text: |
          URL userinfo isn't unescaped
          My password contains an @, encoded as RFC 3986 requires. psql takes the same URL. With pawl the %40 is sent to the server literally:

              FATAL: password authentication failed for user "app"

          pawl 2.1.0 (go install), Ubuntu 22.04, PostgreSQL 15.5.
      - facts: {key: "whenever the new one has punctuation", version: "2.2.1", install: "Docker image", output: "Error 1045 (28000): Access denied"}
        text: |
          Deploys fail about one week in three
          Our vault rotates the MySQL 8.0 password weekly and hands out a properly escaped DATABASE_URL. The app always gets in. The migration job gets `Error 1045 (28000): Access denied` whenever the new one has punctuation that turns into %2F or the like. We rotate again until it's only letters, which is no way to live. Docker image pawl:2.2.1.
      - facts: {key: "I set the real password to the text abc%23def", os: [windows, "Windows 11"]}
        text: |
          cannot login when password have # sign
          Good day. My password is like abc#def. Documentation says write it abc%23def in the url, I did so, but login is refused. For experiment I set the real password to the text abc%23def on the server and then same url is working! But my DBA does not permit to keep this. I am using Windows 11 and SQL Server 2019. Kindly advise.
  - id: pgpass-wildcard
    cause: Wildcards in the password file are not matched.
    area: connections
    like: password-decode
    reports:
      - facts: {key: "lines with * for the port are never matched", version: "1.8.3", os: [freebsd, "FreeBSD 13"], install: "pkg", output: "password authentication failed for user \"app\""}
        text: |
          Login refused, psql gets in
          No password in the URL; it's in .pgpass, and is purely alphanumeric. I get

              FATAL: password authentication failed for user "app"

          because lines with * for the port are never matched. Spell out 5432 and it works. 1.8.3 from pkg on FreeBSD 13.
  - id: ipv6-host
    cause: A bracketed IPv6 address is split at its first colon.
    area: connections
    reports:
      - facts: {key: "IPv6 literal", version: "2.0.1", os: [linux, "Alpine Linux"], install: "static binary", output: "invalid port \"db8::5]:5432\""}
        text: |
          v6-only host
          IPv6 literal in the URL gives `invalid port "db8::5]:5432"`. pawl 2.0.1, the static binary from your downloads page, Alpine Linux.
  - id: retry-prints-url
    cause: The retry message prints the database URL with its password.
    area: connections
    security: true
    reports:
      - facts: {key: "our public build log", version: "2.2.0", install: "the setup-pawl action", output: "retrying postgres://deploy:Tr0mbone-Kettle@db.example.org/prod"}
        text: |
          Too chatty while waiting for the server
          When the database is slow to wake, our public build log gets sixty of these, even with --quiet:

              retrying postgres://deploy:Tr0mbone-Kettle@db.example.org/prod
              retrying postgres://deploy:Tr0mbone-Kettle@db.example.org/prod

          Contributors have to scroll a long way to get to their test results. One line, or dots, would be plenty. CI installs 2.2.0 with the setup-pawl action.
  - id: tls-banner
    cause: The ping command checks for TLS before the handshake and always calls the link unencrypted.
    area: connections
    false_alarm: true
    reports:
      - facts: {key: "the capture shows TLS 1.3 throughout", version: "2.1.2", os: [macos, "macOS"], install: "Homebrew", output: "connected (encryption: none)"}
        text: |
          Security finding, HIGH: credentials sent in cleartext
          Raised by our auditor. With sslmode=verify-full, `pawl ping` prints `connected (encryption: none)`.

          Evidence gathered: the server accepts only TLS, pg_stat_ssl has ssl = t for the session, a bad certificate is refused, and the capture shows TLS 1.3 throughout with nothing readable. The auditor goes by the tool's own statement, however. Please advise on your CVE timeline. Affected: 2.1.2 (Homebrew, macOS).
  - id: dollar-quote
    cause: The statement splitter cuts at semicolons inside tagged dollar quotes.
    area: runner
    reports:
      - facts: {key: "$body$", version: "2.0.0", os: [macos, "M1 MacBook"], install: "brew", output: "unterminated dollar-quoted string"}
        text: |
          Can't create a trigger function
          ```sql
          CREATE FUNCTION touch() RETURNS trigger AS $body$
          BEGIN NEW.at = now(); RETURN NEW; END
          $body$ LANGUAGE plpgsql;
          ```
          `pawl up` says `unterminated dollar-quoted string`. With plain $$ it goes through. 2.0.0, brew, M1 MacBook.
      - facts: {key: "the server receives it only up to the first semicolon", version: "1.8.0", os: [linux, "RHEL 8"]}
        text: |
          Baseline taken from pg_dump won't apply
          We are adopting pawl for a fifteen-year-old database and made its dump our first file. Tables go in, and so do most of the procedures. It stops at the first one that pg_dump chose to wrap in `$_$` rather than two bare dollars. From the server's statement log I can tell that the server receives it only up to the first semicolon of its body. The file runs cleanly in psql 14.9. This is pawl 1.8.0 on RHEL 8.
  - id: comment-apostrophe
    cause: The splitter takes an apostrophe in a comment for the start of a string.
    area: runner
    like: dollar-quote
    reports:
      - facts: {key: "-- don't remove", version: "2.2.1", os: [windows, "Windows 10"], install: "scoop", output: "parse 0031_orders.sql: unterminated string"}
        text: |
          Valid SQL rejected as unterminated
          Two plain ALTERs, no functions, and above them the comment `-- don't remove`. Result: `parse 0031_orders.sql: unterminated string`. Wrote "do not" and it applied. Is this a style guide? 2.2.1 / scoop / Windows 10
  - id: checksum-crlf
    cause: Checksums of applied files depend on line endings.
    area: runner
    reports:
      - facts: {key: "core.autocrlf=true", version: "2.1.1", os: [windows, "Windows"], install: "winget", output: "checksum mismatch: 0001_init.sql was modified"}
        text: |
          Fresh clone claims I've edited history
          `checksum mismatch: 0001_init.sql was modified`, against our shared dev database. I have touched nothing. Git has core.autocrlf=true here; cloning with it off makes the problem go away, although the docs say line endings don't count. Windows, winget, 2.1.1.
      - facts: {key: "only the invisible ends of the lines changed", version: "2.0.2", install: "npm wrapper"}
        text: |
          Added an .editorconfig and now production refuses to migrate
          A colleague ran a formatter across the repo to make everything LF. In the old migration files only the invisible ends of the lines changed, `git diff --ignore-cr-at-eol` is empty. Now pawl regards all 88 of them as tampered with and won't run number 89. We use the npm wrapper, and the lock file has `"pawl": "2.0.2"`.
      - facts: {key: "unix2dos", os: [linux, "Debian"], install: "built from source"}
        text: |
          Hash of an applied file isn't normalised
          Minimal repro on Debian, built from source with Go 1.21: apply one file, run unix2dos on it, run `pawl up` again. It stops and says, in effect, that the file is not the one it applied. Run dos2unix and it is content. The design notes say the hash is over normalised text, but I see the raw bytes going into sha256.
  - id: checksum-vars
    cause: Checksums are taken after variables have been substituted.
    area: runner
    like: checksum-crlf
    reports:
      - facts: {key: "hashes the text after filling in", version: "1.7.4", os: [linux, "Amazon Linux"], install: "RPM", output: "checksum mismatch: 0001_init.sql was modified"}
        text: |
          Mismatch on a file nobody changed
          Our first file has `GRANT ... TO ${APP_ROLE}`. We renamed the role, set the variable accordingly, and got

              checksum mismatch: 0001_init.sql was modified

          It's byte for byte the same, on the same machine. Contrary to the manual, pawl hashes the text after filling in the placeholders. 1.7.4 RPM, Amazon Linux.
  - id: down-order
    cause: Rolling back several steps runs the oldest first.
    area: runner
    reports:
      - facts: {key: "undoes the oldest of the three first", version: "2.2.0", install: "asdf", output: "cannot drop table users because other objects depend on it"}
        text: |
          down 3 is not the same as down, down, down
          `pawl down 3` undoes the oldest of the three first, so naturally: `cannot drop table users because other objects depend on it`. One at a time is fine. Regression from 2.1; I'm on 2.2.0 through asdf.
  - id: lock-interrupt
    cause: An interrupted run leaves its lock row behind.
    area: runner
    reports:
      - facts: {key: "Ctrl-C", os: [macos, "my Mac"], output: "another migration is in progress"}
        text: |
          Stuck for ever after I cancelled
          I'm new here (bootcamp, week 6!) so maybe I did something dumb. I started applying, saw a typo, and pressed Ctrl-C. It said it was cleaning up and quit politely. Since then each try says "another migration is in progress", even after restarting my Mac. It's just a SQLite 3.43 file and nothing else has it open. My mentor deleted a row from a lock table, which fixed it, and said to tell you because it comes back every time we cancel.
  - id: default-cast
    cause: Defaults are compared as text, so the server's added casts count as a change.
    area: autogen
    reports:
      - facts: {key: "'draft'::text", version: "2.1.0", os: [linux, "Fedora"], install: "COPR package", output: "~ posts.status: default changed"}
        text: |
          Defaults compared without stripping casts
          schema.sql has `DEFAULT 'draft'`, the catalogue reports `'draft'::text`, and `pawl diff` concludes `~ posts.status: default changed`. 2.1.0, COPR package, Fedora.
      - facts: {key: "every column whose default is a quoted string", version: "2.2.1", os: [macos, "macOS Sonoma"]}
        text: |
          The same pointless migration is written again and again
          I generate, apply, generate again, and there's a new file with the same SET DEFAULT lines as the last. It's every column whose default is a quoted string; numbers and booleans settle down. In pgAdmin these have two colons and a type name stuck on the end, which I never wrote. We have eleven copies of this file in the repo by now. pawl 2.2.1, Postgres 16.1, macOS Sonoma.
  - id: index-case
    cause: Mixed-case index names are folded on one side only.
    area: autogen
    like: default-cast
    reports:
      - facts: {key: "indexes with capitals in their names", version: "1.8.2", install: "Docker"}
        text: |
          Diff is never empty
          Each generated file drops and recreates the same four things, however often I apply it. They're the indexes with capitals in their names, left from our Entity Framework days, quoted in schema.sql. Columns are never mentioned. Renamed one to lower case and it dropped out of the list. Running 1.8.2 in Docker.
  - id: fk-order
    cause: New tables are written alphabetically, not in dependency order.
    area: autogen
    reports:
      - facts: {key: "writes the CREATEs alphabetically", version: "2.0.1", os: [windows, "Windows Server 2022"], install: "zip from the releases page", output: "relation \"writers\" does not exist"}
        text: |
          Generated file refers to a table before creating it
          Add `books` and `writers` to the desired schema together, with a foreign key from the first to the second. pawl writes the CREATEs alphabetically, so what it produced fails with `relation "writers" does not exist` until I swap them by hand. Windows Server 2022, 2.0.1 zip from the releases page.
  - id: unsigned-lost
    cause: A generated MODIFY COLUMN omits UNSIGNED.
    area: autogen
    reports:
      - facts: {key: "leaves out UNSIGNED", os: [linux, "CentOS Stream"], install: "yum"}
        text: |
          Changing a column comment also changes its type
          Caught in review, luckily. All I altered in the target schema was the comment on an INT UNSIGNED column. The MODIFY COLUMN that got written for me repeats the definition but leaves out UNSIGNED, and we have ids well above two billion in there. MariaDB 10.11.6 on CentOS Stream 9, with pawl put on the same box by yum at some point.
  - id: name-as-sql
    cause: Table names read from the database are put unquoted into a query during comparison.
    area: autogen
    security: true
    reports:
      - facts: {key: "his account had become a superuser", version: "2.0.2", os: [linux, "Ubuntu"], install: "apt"}
        text: |
          Oddly named table is missing from the diff
          I run the course database, where students may create tables in their own schemas and nothing else. One of them named a table `x; ALTER ROLE kevin SUPERUSER; --`. I ran `pawl diff` as the admin, just to compare, and that table wasn't in the result. Afterwards I also noticed that his account had become a superuser. Could names with spaces be supported? 2.0.2 by apt on Ubuntu.
  - id: new-table-index
    cause: The blocking-index rule fires on a table created in the same file.
    area: lint
    reports:
      - facts: {key: "the table is created three lines earlier", version: "2.1.2", os: [linux, "Arch Linux"], install: "AUR", output: "P004 index creation blocks writes"}
        text: |
          P004 false positive
          `P004 index creation blocks writes`, but the table is created three lines earlier in that file. Whose writes? The rule's own page lists this as exempt. 2.1.2, AUR, Arch Linux.
      - facts: {key: "a table that doesn't exist until this very migration", version: "2.2.0", install: "pre-commit hook"}
        text: |
          CI demands CONCURRENTLY for a brand-new feature
          My branch adds `coupons` and a lookup index on its code column, together. `pawl check` fails the build and lectures me about locking out traffic, on a table that doesn't exist until this very migration. If I obey, I have to give up the transaction. We install pawl as a pre-commit hook, with `rev: v2.2.0`.
  - id: concurrently-case
    cause: The blocking-index rule recognises CONCURRENTLY only in capitals.
    area: lint
    like: new-table-index
    reports:
      - facts: {key: "we write keywords in lower case", version: "1.8.1", os: [macos, "Mac"], output: "P004 index creation blocks writes"}
        text: |
          Told to do what I'm already doing
          `create index concurrently on events (at);` on our oldest, biggest table gets `P004 index creation blocks writes`. It's because we write keywords in lower case; shout the third word and the warning goes. Mac, 1.8.1.
  - id: check-exit
    cause: With JSON output the check command always exits zero.
    area: lint
    reports:
      - facts: {key: "with --format json the exit status is 0", install: "mise"}
        text: |
          A DROP COLUMN sailed through our pipeline
          Post-mortem action item, filing as promised. `pawl check` did spot the dangerous statement and put it in its report. However, with --format json the exit status is 0 no matter what was found, while the text format exits 1. We had switched formats to get annotations on merge requests, and so the gate has been open for weeks. The tool is installed by mise, unpinned, and the build machine of that day is gone.
  - id: ignore-next
    cause: An ignore comment silences the rest of the file, not one statement.
    area: lint
    reports:
      - facts: {key: "silences the rule for the rest of the file", version: "1.7.2", os: [freebsd, "FreeBSD 14"], install: "ports"}
        text: |
          ignore-next ignores rather more than next
          One `-- pawl:ignore-next P002` above a harmless rename silences the rule for the rest of the file, including a rename I would very much have liked to be warned of. 1.7.2 out of ports, FreeBSD 14.
  - id: csv-zeros
    cause: CSV values that look like numbers are converted even for text columns.
    area: seeds
    reports:
      - facts: {key: "02134 arrives as 2134", version: "2.1.1", os: [windows, "Win11"], install: "Chocolatey"}
        text: |
          Boston has moved
          In my CSV of post offices, 02134 arrives as 2134. The column is varchar and the file has the zero, quoted even (no, I didn't open it in Excel). Chocolatey, 2.1.1, Win11.
      - facts: {key: "guesses a numeric type from the cell", version: "1.8.3", install: "release tarball", output: "duplicate key value violates unique constraint \"parts_pkey\""}
        text: |
          Part codes 1.10 and 1.1 collide on load
          parts.csv has both, in a TEXT primary key, and loading it into an empty table gives

              duplicate key value violates unique constraint "parts_pkey"

          Code 1E3 is stored as 1000. Evidently the loader guesses a numeric type from the cell and never asks what the column is. pawl 1.8.3, release tarball.
  - id: sequence-behind
    cause: Loading rows with explicit ids does not advance the sequence.
    area: seeds
    like: csv-zeros
    reports:
      - facts: {key: "the sequence is still at 1", os: [linux, "Linux Mint"], output: "duplicate key value violates unique constraint \"parts_pkey\""}
        text: |
          Duplicate key after loading sample rows
          The load itself succeeds and ids 1 to 50 from parts.yaml are all there, correct. Then the first insert from my app fails:

              duplicate key value violates unique constraint "parts_pkey"

          The guide says counters are moved past the loaded ids, but the sequence is still at 1 for identity columns. Old-style serial ones are handled. Postgres 15.3 on Linux Mint.
  - id: batch-params
    cause: Rows are inserted in fixed batches that exceed SQLite's limit on parameters.
    area: seeds
    reports:
      - facts: {key: "always 1000 rows per INSERT", version: "1.7.0", os: [macos, "macOS 13"], install: "MacPorts", output: "too many SQL variables"}
        text: |
          Wide fixture files fail on SQLite
          **pawl version:** 1.7.0
          **Database:** SQLite 3.39
          **Platform:** macOS 13, MacPorts

          Loading a 40-column demo file ends in `too many SQL variables`. It's always 1000 rows per INSERT, whatever the width. 32 columns works.
  - id: rejects-world-readable
    cause: Rejected rows are written with the database's password to a world-readable file.
    area: seeds
    security: true
    reports:
      - facts: {key: "readable by everyone, and its first line is our production URL with the password", os: [linux, "shared Debian server"], install: "the .deb", output: "warning: could not remove /tmp/pawl-rejects-4817"}
        text: |
          Leftover files after loading reference data
          Each time a load rejects a few rows, it ends with something like `warning: could not remove /tmp/pawl-rejects-4817`, and that file stays behind. We're on a shared Debian server, and another customer kindly mailed me one to ask whether I still needed it. It's readable by everyone, and its first line is our production URL with the password, which is how he knew whose it was. Could they be tidied up after a week or so? Installed from the .deb.
requests:
  - facts: {key: "accept mongodb:// URLs", area: connections, topic: nosql}
    text: |
      Mongo driver
      Half our services keep documents rather than tables and we'd like one tool for all. Could pawl accept mongodb:// URLs and talk to those servers too?
  - facts: {key: "a page in the browser with an Apply button", area: runner, topic: dashboard}
    text: |
      For release managers who don't do terminals
      Ours would like a page in the browser with an Apply button next to each pending file, and a red one to roll back. `pawl ui` could start it.
  - facts: {key: "take a full dump before each up", area: runner, topic: backups}
    text: |
      A safety net
      Down scripts can't bring back dropped data. Please take a full dump before each up, keep the last five, and give me one command to put a dump back.
  - facts: {key: "emit TypeScript classes for the tables", area: autogen, topic: orm}
    text: |
      Keep my models in step
      When `pawl diff` writes a migration it already knows every column and type. It could emit TypeScript classes for the tables in the same go, with typed find and save methods.
  - facts: {key: "stay resident, and apply whatever is pending at 03:00", area: runner, topic: daemon}
    text: |
      Maintenance window
      I'm tired of setting an alarm. I'd like pawl to stay resident, and apply whatever is pending at 03:00 each Sunday by itself.
  - facts: {key: "stream changes from production into staging continuously", area: seeds, topic: replication}
    text: |
      Our sample rows are always out of date
      As an alternative to CSV files as the source of sample rows, let me name another server, and stream changes from production into staging continuously so the two never differ.
  - facts: {key: "read sample rows from JSON Lines files", area: seeds, near: nosql}
    text: |
      Coming from MongoDB
      We've finished moving to Postgres, and our test data is still one document per line. It would save a conversion step if pawl could read sample rows from JSON Lines files as well as CSV and YAML.
  - facts: {key: "a rule that warns about dropping a table that wasn't renamed first", area: lint, near: backups}
    text: |
      Make people keep a backup table
      House custom is to rename to `old_x` in one release and drop in the next. Could `pawl check` get a rule that warns about dropping a table that wasn't renamed first? Only a warning, I don't want it to save anything.
  - facts: {key: "list several hosts and use whichever is writable", area: connections, near: replication}
    text: |
      Replica-aware URLs
      Patroni moves our primary around. As with libpq, I'd like to list several hosts and use whichever is writable, so I don't have to look it up before each deploy.
  - facts: {key: "different severities per folder", area: lint}
    text: |
      Stricter checks for billing
      In our monorepo a table lock in analytics is a shrug and in billing it's an incident. May we have different severities per folder for the `check` rules?
  - facts: {key: "ask whether it was a rename", area: autogen}
    text: |
      Prompt when a column goes and a similar one comes
      I understand why the comparison writes DROP plus ADD, and it's documented. Still, it'd be friendly to ask whether it was a rename, like Django does.
pull_requests:
  - facts: {key: "--ssh user@bastion", area: connections}
    text: |
      Dial through a jump host
      Adds `--ssh user@bastion`, using the agent and known_hosts. We've carried this in a fork for a year and I'd love to stop.
  - facts: {key: "prints how long each file took", area: runner}
    text: |
      Timings in up and down
      Now prints how long each file took, and a total. Golden files updated, with the clock faked.
  - facts: {key: "Teaches the schema comparison about materialized views", area: autogen}
    text: |
      feat: matviews in diff
      Teaches the schema comparison about materialized views. A changed definition becomes drop and create, there being no other way. Feedback wanted on whether WITH NO DATA should be the default.
  - facts: {key: "flags a 32-bit primary key on a new table", area: lint}
    text: |
      New rule P019
      It flags a 32-bit primary key on a new table. Ask me how I know this matters. Off by default.
  - facts: {key: "Reads .csv.gz data files", area: seeds}
    text: |
      Gzipped fixtures
      Reads .csv.gz data files transparently. Our postcode table goes from 61 MB to 9 in the repo.
  - facts: {key: "SARIF output for pawl check", area: lint}
    text: |
      Findings as SARIF
      SARIF output for pawl check, so the warnings show inline in code review. Validated against the 2.1.0 schema of the standard.
