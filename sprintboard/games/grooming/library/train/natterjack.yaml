name: Natterjack
about: a self-hosted team chat server
releases: ["4.6", "4.7", "5.0", "5.1", "5.2"]
platforms: [linux, windows, macos, freebsd]
areas:
  accounts: signing in, invitations and directory sync
  composing: writing, editing and formatting messages
  notifications: push alerts, reminder emails and unread counts
  search: finding old messages
  integrations: webhooks, bots and slash commands
topics:
  calls: voice and video calling
  federation: talking to people on other organisations' servers
  e2ee: end-to-end encryption
  surveillance: monitoring how much employees work
  assistant: features built on language models
  billing: charging members money
defects:
  - id: ldap-paging
    cause: Directory sync reads only the first page of results and deactivates everyone else.
    area: accounts
    reports:
      - facts: {key: "never sends the paging cookie back", version: "5.1.0", os: [linux, "Rocky Linux 9"], install: "official RPM", output: "ldap: fetched 1000 entries, deactivating 212"}
        text: |
          LDAP job stops after one page
          ### What happened

              02:00:04 INFO ldap: fetched 1000 entries, deactivating 212

          We have 1212 people under the base DN. tcpdump shows the client asking for paged results, and then it never sends the paging cookie back.

          ### Environment
          5.1.0, official RPM, Rocky Linux 9, OpenLDAP 2.6.6
      - facts: {key: "the number of active people is always exactly one thousand", version: "5.2.1", os: [windows, "Windows Server 2019"]}
        text: |
          Every time we hire someone, someone else gets locked out
          I know how this sounds. Three nurses started on Monday, and on Tuesday three people in Radiology found themselves switched off. I turn them back on and the overnight Active Directory job turns them off again. Nothing is different about their records. On the admin page the number of active people is always exactly one thousand, and we have no seat limit that I know of. Natterjack 5.2.1 on Windows Server 2019.
      - facts: {key: "either half on its own comes over complete", install: "Helm chart", output: "This account has been deactivated"}
        text: |
          Students from about R onwards can't get in
          They're shown "This account has been deactivated". The faculty directory has roughly 1,400 entries and returns them by surname. I tried filters for A-M and for N-Z, and either half on its own comes over complete, R to Z included. So it's the quantity, not the people. We deploy with the Helm chart. Term starts Thursday.
  - id: ldap-nested
    cause: The group filter ignores members of nested groups, even when told to follow them.
    area: accounts
    like: ldap-paging
    reports:
      - facts: {key: "a group inside the allowed group", version: "4.7.2", os: [freebsd, "FreeBSD 13.2"], install: "pkg", output: "This account has been deactivated"}
        text: |
          Directory sync switches off valid staff
          Small office, 38 users. After each sync the same six get `This account has been deactivated`. What they have in common: they belong through a group inside the allowed group, not directly. `follow_nested = true` is set and makes no difference. Adding them directly works around it. 4.7.2 via pkg, FreeBSD 13.2.
  - id: invite-get
    cause: An invitation is used up when its link is fetched, not when the form is submitted.
    area: accounts
    reports:
      - facts: {key: "Our mail gateway opens every link", version: "5.0.3", install: "docker compose", output: "This invitation is no longer valid"}
        text: |
          Invites are dead on arrival
          Sent at 10:02, clicked at 10:03, "This invitation is no longer valid". Our mail gateway opens every link to scan it, and I can see its visit in the proxy log a second after sending. If I copy the link from the admin page and hand it over on a USB stick it works. 5.0.3, docker compose.
      - facts: {key: "closed the tab without filling anything in", version: "4.6.1", os: [macos, "Mac mini"]}
        text: |
          Our treasurer only had a look and now can't join
          I look after the chat for our choir (4.6.1, on a Mac mini in my cupboard). Margaret opened her link, saw she'd need to think of a password, and closed the tab without filling anything in. Ten minutes later the link would not let her back, though she is not on the member list. I've now sent her three. Surely it should last until she has actually signed up?
  - id: invite-hours
    cause: The lifetime of an invitation, set in days, is read as hours.
    area: accounts
    like: invite-get
    reports:
      - facts: {key: "expires_at is seven hours after created_at", version: "5.2.0", os: [linux, "Debian 12"], install: "apt repository", output: "This invitation is no longer valid"}
        text: |
          New joiners can't use their link the next morning
          `This invitation is no longer valid`. I've set `invite_days = 7`. In the table, opened_at is NULL for these, and expires_at is seven hours after created_at. 5.2.0 from the apt repository on Debian 12.
  - id: session-survives
    cause: Deactivating a user does not end their open connections.
    area: accounts
    security: true
    reports:
      - facts: {key: "still receiving everything in #leadership", version: "5.1.2", os: [linux, "Ubuntu 22.04"], install: "snap"}
        text: |
          Green dot next to someone who has left
          Cosmetic, but it's upsetting his old team. We let a manager go on the 3rd and deactivated him that morning, and he still shows as online. When I rang him about returning his badge he joked that the tab at home is still receiving everything in #leadership, and congratulated me on something posted there yesterday. Could departed people be drawn in grey? Server is the 5.1.2 snap on Ubuntu 22.04.
  - id: ime-enter
    cause: Enter sends the message while an input method is still composing.
    area: composing
    reports:
      - facts: {key: "press Enter to choose the kanji", version: "5.0.1", os: [macos, "macOS 14"]}
        text: |
          Half of sentence is posted while I am typing
          Sorry for my English. In Japanese we type the sound, and press Enter to choose the kanji. In Natterjack this Enter also posts. So my boss receives one greeting in five pieces. Other web sites are no problem. Now I write in the memo app and paste. Version is 5.0.1, and both server and my browser are on macOS 14.
      - facts: {key: "doesn't look at isComposing", version: "5.1.1", install: "built from source", output: "keydown Enter keyCode=229 -> submit"}
        text: |
          Submit handler fires on keyCode 229
          With debug logging on, while accepting a Pinyin candidate:

          ```
          [editor] keydown Enter keyCode=229 -> submit
          ```

          The handler doesn't look at isComposing. Tag v5.1.1, built from source. Should be one line; I can't sign the CLA or I'd send it.
  - id: enter-preference
    cause: The reply box in threads ignores the preference for sending with Ctrl+Enter.
    area: composing
    like: ime-enter
    reports:
      - facts: {key: "the reply box in the thread panel ignores that", os: [windows, "Windows 10"], install: "MSI"}
        text: |
          Enter sends before I've finished
          I write in paragraphs, so I've chosen "Send with Ctrl+Enter". The main box respects it, but the reply box in the thread panel ignores that and fires off my first line the moment I start a second. Ordinary UK keyboard, nothing exotic. We're a Windows 10 shop throughout, and IT put it on from the MSI.
  - id: edit-escapes
    cause: The edit box is filled with the HTML-escaped text, so each edit escapes it again.
    area: composing
    reports:
      - facts: {key: "one more amp; with every edit", version: "4.7.0", os: [linux, "openSUSE Leap"], install: "tarball"}
        text: |
          amp amp amp
          1. Post `R&D lunch at 12`
          2. Change it to 12:30. The & is now spelt out as an HTML entity
          3. Change it to 1, and so on. It grows one more amp; with every edit

          4.7.0 tarball, openSUSE Leap.
      - facts: {key: "until I go back to fix a typo", version: "5.0.0", install: "Cloudron"}
        text: |
          Shell snippets stop working after I correct them
          I paste commands for the on-call folks, and they look right until I go back to fix a typo. After saving, each redirect arrow has turned into four characters beginning with an ampersand and ending in "gt;", even on lines I didn't touch. Somebody ran one like that at 4am. Deleting and reposting is safe. We got 5.0.0 through Cloudron.
      - facts: {key: "marked (edited)", os: [freebsd, "FreeBSD"]}
        text: |
          Apostrophes replaced with a number code
          Bonjour. In French we have an apostrophe in nearly each phrase, and sometimes they are displayed as a small code, with an ampersand, a hash and the number 39. I believed it was random, or a question of the database encoding, and I lost an evening on that. Then a colleague remarked that all the damaged posts are marked (edited), and no other ones. The server is on FreeBSD, with PostgreSQL 15.4 in UTF-8.
  - id: length-bytes
    cause: The counter counts characters while the server's limit counts bytes.
    area: composing
    reports:
      - facts: {key: "same length in Latin letters goes through", version: "4.6.3", os: [linux, "AlmaLinux"], install: "dnf", output: "413 message_too_long"}
        text: |
          Counter says 2300/4000, post is refused
          Text in Ukrainian. The toast is `413 message_too_long`. The same length in Latin letters goes through, so one side is counting bytes. 4.6.3, dnf, AlmaLinux.
  - id: preview-internal
    cause: Link previews fetch any address, including those on the server's private network.
    area: composing
    security: true
    reports:
      - facts: {key: "it is firewalled off from everything except the chat server", version: "5.2.1", install: "Docker image"}
        text: |
          Link preview card is far too tall for plain-text pages
          Someone in our open community (anybody can register) typed into a message a link to the config page of our internal database proxy, and when the post was formatted (stock preview, we have no bots) the card under it unrolled the entire page, about 200 lines with all the logins, pushing the conversation off screen. He can't open that page himself, as it is firewalled off from everything except the chat server, so clicking is no use to him either. Can cards get a max-height and a scrollbar? Docker image, 5.2.1.
  - id: script-in-preview
    cause: The draft preview drops the text of HTML tags, while the posted message shows it.
    area: composing
    false_alarm: true
    reports:
      - facts: {key: "No alert appears", version: "5.1.0", os: [linux, "Kali Linux"], install: "Docker"}
        text: |
          [CRITICAL] XSS vulnerability in message box
          Dear team, I am a security researcher. Steps: type `<script>alert(1)</script>` and press Preview. The payload DISAPPEARS from the preview pane, proving injection. No alert appears, and the inspector shows the pane is simply empty. When posted, it is displayed to everyone as ordinary text with the brackets escaped. I tried 40 other payloads with the same result. Tested on 5.1.0 in Docker on Kali Linux. Do you have a hall of fame?
  - id: quiet-hours-zone
    cause: Quiet hours are evaluated in the server's time zone, not the user's.
    area: notifications
    reports:
      - facts: {key: "22:00 to 07:00 UTC", version: "5.0.2", os: [linux, "Amazon Linux 2023"], install: "Ansible role", output: "push suppressed user=ngaire reason=dnd"}
        text: |
          DND window uses the host clock
          Profile is Pacific/Auckland, window 22:00 to 07:00. At two in the afternoon her time:

              push suppressed user=ngaire reason=dnd

          It's being applied from 22:00 to 07:00 UTC. 5.0.2, Amazon Linux 2023, your Ansible role.
      - facts: {key: "exactly when head office in Berlin is asleep", version: "4.7.1"}
        text: |
          Buzzes at night, silent in the afternoon
          I set my do-not-disturb for 11pm to 6am and my profile knows I'm in Denver, the timestamps are all right. Yet I'm woken at 1am by people saying good morning, and I miss everything from 3pm until 10pm. My wife worked out that the phone is quiet exactly when head office in Berlin is asleep, which is where the server is. The About box says 4.7.1. I'd just like to sleep.
  - id: quiet-hours-midnight
    cause: Quiet hours that span midnight never match.
    area: notifications
    like: quiet-hours-zone
    reports:
      - facts: {key: "start is later than its end", version: "5.2.0", os: [windows, "Windows Server 2022"], install: "Chocolatey"}
        text: |
          Woken during quiet hours
          Everyone here is in the same town as the server and the clocks agree. 13:00-14:00 works to the minute. 21:00-23:59 works. 21:00-06:00 silences nothing, at any hour of the day: a window whose start is later than its end just never applies. New in 5.2.0 (Chocolatey, Windows Server 2022).
  - id: ghost-unread
    cause: Deleting an unread message does not lower the unread count.
    area: notifications
    reports:
      - facts: {key: "deleted it before I got there", os: [macos, "Mac Studio"], install: "Homebrew"}
        text: |
          the red 1 that will not die
          theres a 1 on #design and nothing in there to read. scrolled to the top, marked all as read, logged out, still 1. turns out priya tagged me in something and deleted it before I got there. we tried it again on purpose and now i have a 2. server's on the office Mac Studio via Homebrew
      - facts: {key: "after moderators purge a spam wave", version: "5.1.2", install: "Kubernetes operator", output: "mention_count=14 but 0 matching posts"}
        text: |
          `natterctl doctor` finds counter drift
          ```
          WARN member 8812 channel lobby: mention_count=14 but 0 matching posts
          ```
          Hundreds of these, always after moderators purge a spam wave. Members who had seen the spam before its removal aren't affected. 5.1.2 under the Kubernetes operator.
  - id: digest-helo
    cause: The mailer greets the SMTP server as localhost, ignoring the configured name.
    area: notifications
    reports:
      - facts: {key: "introduces itself as localhost", version: "4.6.0", os: [freebsd, "FreeBSD 14"], install: "ports", output: "504 5.5.2 <localhost>: Helo command rejected"}
        text: |
          "While you were away" mails bounce
          `504 5.5.2 <localhost>: Helo command rejected`. The missed-message mailer introduces itself as localhost whatever smtp.helo_name says, and my Postfix quite properly shows it the door. 4.6.0, ports, FreeBSD 14.
  - id: push-token
    cause: Registering a second device overwrites the first one's push token.
    area: notifications
    reports:
      - facts: {key: "whichever I signed in to last", version: "5.0.3", install: "Docker image", output: "push: 1 target(s) for user 31"}
        text: |
          Phone went silent when I got a tablet
          Alerts only reach whichever I signed in to last. Both are listed under Devices, and the log says `push: 1 target(s) for user 31`. Server 5.0.3, installed from the Docker image.
  - id: edit-not-indexed
    cause: Edited messages keep their old text in the index.
    area: search
    reports:
      - facts: {key: "found under the misspelling", version: "5.1.1", os: [linux, "Ubuntu 24.04"], install: ".deb", output: "No messages match"}
        text: |
          Can't find a post that I'm looking straight at
          I wrote "Rotterdm", and corrected it a minute later. A week on, looking up Rotterdam gives "No messages match", but the post is found under the misspelling, and is then displayed with the right spelling and nothing highlighted. 5.1.1 .deb, Ubuntu 24.04.
      - facts: {key: "only the names that were on it the day it was first posted", os: [windows, "Windows Server"], install: "setup.exe"}
        text: |
          Rota does not come up for newer volunteers
          We keep one pinned post with the food bank rota and amend it each week. Volunteers are told to put their surname in the box with the magnifying glass. It works for only the names that were on it the day it was first posted, including a gentleman who was taken off it in March. For anyone added since, the rota isn't among the results. My nephew ran setup.exe for us on the church's Windows Server.
  - id: hyphen-not
    cause: A hyphen inside a query word is parsed as the exclusion operator.
    area: search
    like: edit-not-indexed
    reports:
      - facts: {key: "OPS AND NOT 4471", version: "4.7.2", os: [linux, "Gentoo"], install: "ebuild", output: "No messages match"}
        text: |
          Nothing comes up for text that is definitely there
          `OPS-4471` gives `No messages match`, though it's in a dozen posts, none ever edited. `OPS 4471` gets all twelve. Query logging shows the first being run as OPS AND NOT 4471. Gentoo ebuild, 4.7.2.
  - id: private-snippets
    cause: Results filtered by author skip the check of channel membership.
    area: search
    security: true
    reports:
      - facts: {key: "a private channel that I'm not in", os: [linux, "Debian"]}
        text: |
          Some results are dead links
          If I look for `from:helen salary` I get nine hits with the full text of each. But seven are from #hr-confidential, a private channel that I'm not in, and clicking those gets me nowhere. It's annoying to have to piece the conversation together from the results list. Without from: I only get the two that open properly. I'm an ordinary member; I'm told the server runs Debian.
  - id: reindex-memory
    cause: Rebuilding the index loads a whole channel into memory.
    area: search
    reports:
      - facts: {key: "one SELECT with no LIMIT", version: "5.0.0", os: [linux, "Raspberry Pi OS"], install: "arm64 binary", output: "fatal error: runtime: out of memory"}
        text: |
          reindex dies at #general
          Small channels go through, then `fatal error: runtime: out of memory`. It reads all 3 million posts in one SELECT with no LIMIT, --batch-size notwithstanding. 5.0.0, the arm64 binary from your downloads page, on Raspberry Pi OS, 4 GB.
  - id: webhook-charset
    cause: Incoming webhooks reject a content type that carries a charset parameter.
    area: integrations
    reports:
      - facts: {key: "application/json; charset=utf-8", version: "5.2.0", install: "Podman container", output: "415 Unsupported Media Type"}
        text: |
          Incoming hook compares Content-Type with ==
          | header | result |
          |---|---|
          | application/json | 200 |
          | application/json; charset=utf-8 | 415 Unsupported Media Type |

          Same body both times. 5.2.0 in a Podman container.
      - facts: {key: "tacks the encoding on after a semicolon", version: "5.2.1", os: [windows, "Windows Server 2016"]}
        text: |
          Build announcements work from curl but not from our C# service
          Spent most of a day on this. The URL is right and the JSON is identical down to the byte, yet from HttpClient the post is turned away and never appears in the room. In Fiddler the sole difference is that StringContent tacks the encoding on after a semicolon in one of the headers. When I strip that by hand, up it pops. Natterjack 5.2.1, hosted on Windows Server 2016, caller on .NET 8.0.
  - id: webhook-chunked
    cause: Incoming webhooks read an empty body when the request is chunked.
    area: integrations
    like: webhook-charset
    reports:
      - facts: {key: "Transfer-Encoding: chunked", version: "4.6.2", os: [macos, "macOS Ventura"], install: "brew", output: "400 empty payload"}
        text: |
          Hook accepts curl, rejects my Node script
          I get `400 empty payload`. Content-Type is plain application/json from both. Node sends Transfer-Encoding: chunked, and if I set Content-Length myself all is well. 4.6.2 (brew, macOS Ventura).
  - id: slash-retry
    cause: A slash command that answers slowly is sent again although retries are off.
    area: integrations
    reports:
      - facts: {key: "calls our endpoint a second time", os: [linux, "NixOS"], install: "nixpkgs", output: "command /deploy: no reply in 3s, attempt 2"}
        text: |
          /deploy deployed twice
          Our handler takes about five seconds to answer. Despite `retries = 0`, Natterjack calls our endpoint a second time:

              command /deploy: no reply in 3s, attempt 2

          NixOS, whatever nixpkgs had when I last bothered.
  - id: bot-thread
    cause: The bot API drops the thread id from posts that carry a file.
    area: integrations
    reports:
      - facts: {key: "thread_id is ignored once a file is attached", version: "4.7.1"}
        text: |
          Bot's graphs land outside the thread
          Our incident bot answers in the incident's thread through POST /api/v2/posts. Text answers go where they should. But thread_id is ignored once a file is attached, so each latency graph turns up in the main room with no context and starts a small panic. The API reference shows the two fields used together. Server is 4.7.1, bot written against the Python SDK 1.9.
  - id: slash-plus
    cause: The text of a slash command is not form-encoded before it is sent.
    area: integrations
    reports:
      - facts: {key: "everything after an ampersand arrives as a separate field", version: "5.0.1", os: [linux, "Fedora Server"], output: "POST /lunch text=fish"}
        text: |
          /lunch fish & chips orders only fish
          Our little ordering bot logs `POST /lunch text=fish` and that's your lot. You declare the body as form data but paste the user's words in raw, so everything after an ampersand arrives as a separate field. Plus signs become spaces, too. The other fields are in a signed header and are fine. 5.0.1, Fedora Server. Morale is low.
requests:
  - facts: {key: "just talk, with our cameras on", area: composing, topic: calls}
    text: |
      When typing isn't enough
      After the tenth back-and-forth we always paste a link to some other product. I'd love a button beside Send, in the box where I'm writing, so that we can just talk, with our cameras on, right inside Natterjack.
  - facts: {key: "sign in at home and turn up in our rooms", area: accounts, topic: federation}
    text: |
      Our agency runs its own Natterjack
      Twelve of their staff have second logins with us, and we with them. The two installations should trust each other, the way email does, so that ana@agency.example can sign in at home and turn up in our rooms.
  - facts: {key: "scrambled on my device before it's sent", area: composing, topic: e2ee}
    text: |
      I shouldn't have to trust the sysadmin
      We're a newsroom. Please add a padlock toggle to the message box, so what I write is scrambled on my device before it's sent and only the recipient holds the key. The database should have nothing legible.
  - facts: {key: "who was idle for over fifteen minutes", area: notifications, topic: surveillance}
    text: |
      Daily email for line managers
      Since going remote I have no visibility. I need an alert email at 5pm listing, for each of my reports, when they came online, how many posts they made, and who was idle for over fifteen minutes. They should not be told.
  - facts: {key: "have GPT read the matching posts and write me an answer", area: search, topic: assistant}
    text: |
      Answers instead of hits
      "What did we decide about the logo?" brings back 340 results. Could you have GPT read the matching posts and write me an answer at the top of the results?
  - facts: {key: "enter a card at sign-up and pay $8 a month", area: accounts, topic: billing}
    text: |
      Supporters-only server
      I run a community for my podcast and reconcile it with a spreadsheet. Newcomers should enter a card at sign-up and pay $8 a month, and lose their login when they lapse.
  - facts: {key: "let outgoing webhooks present a client certificate", area: integrations, near: e2ee}
    text: |
      Encrypted and authenticated at both ends
      Our internal endpoints all demand mutual TLS. Please let outgoing webhooks present a client certificate. Nothing about how posts are stored needs to change.
  - facts: {key: "hold my pings for 30 or 60 minutes", area: notifications, near: calls}
    text: |
      "On a video call" button
      Embarrassing things pop up while I'm presenting in Zoom. Give me one click to hold my pings for 30 or 60 minutes and deliver them afterwards.
  - facts: {key: "a has:file filter", area: search, near: billing}
    text: |
      Invoices and payments are hard to dig out
      Month end means hunting for PDFs that people dropped in chat, among hundreds of posts that merely say "invoice". With a has:file filter I'd be done in minutes.
  - facts: {key: "show the last twenty deliveries of each webhook", area: integrations}
    text: |
      Debugging hooks is guesswork
      The settings page could show the last twenty deliveries of each webhook, with status and response body, and a button to resend one.
  - facts: {key: "let me save a query under a name", area: search}
    text: |
      I type the same thing every morning
      It's `in:support refund -from:bot`, and I get it wrong before coffee. Please let me save a query under a name and rerun it from the sidebar.
  - facts: {key: "a guest login that switches itself off on a date I choose", area: accounts, near: federation}
    text: |
      Working with people from other companies
      Contractors come for six weeks and stay on our member list for years. I'm happy creating them here like anyone else, but I'd like a guest login that switches itself off on a date I choose.
pull_requests:
  - facts: {key: "Adds WebAuthn as a way to log in", area: accounts}
    text: |
      Passkeys
      Adds WebAuthn as a way to log in. One new table. Tried with a YubiKey and two password managers; the wording on the enrolment page could use a native speaker.
  - facts: {key: "Renders pipe tables in posts", area: composing}
    text: |
      feat(markdown): tables
      Renders pipe tables in posts. Wide ones scroll sideways. Snapshot tests included.
  - facts: {key: "adds List-Unsubscribe headers to the missed-message emails", area: notifications}
    text: |
      Keep Gmail happy
      This patch adds List-Unsubscribe headers to the missed-message emails, one-click variant included. Has been running on our instance for a month.
  - facts: {key: "Implements before: and after: in queries", area: search}
    text: |
      Date operators
      Implements before: and after: in queries, for both index backends. Dates are taken in the user's own zone. Draft until I've written the help page.
  - facts: {key: "Signs outgoing webhook bodies", area: integrations}
    text: |
      X-Natter-Signature
      Signs outgoing webhook bodies with HMAC-SHA256 so a receiver can tell who's calling. Opt-in per hook. My first Go, please be gentle.
