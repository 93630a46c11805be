name: Strandloom
about: a workflow runner for genome analysis
releases: ["0.14", "0.15", "1.0", "1.1", "1.2"]
platforms: [linux, macos, windows, freebsd]
areas:
  intake: reading sample sheets and matching them to sequencing files
  caching: deciding which finished steps can be reused when a run is resumed
  executors: submitting jobs to a cluster and following their state
  references: downloading and indexing genome assemblies and annotations
  summaries: the quality report that is written at the end of a run
topics:
  diagnosis: interpreting results medically for patients
  builder: a visual editor for workflows
  hosting: a service operated by the maintainers
  instruments: controlling laboratory machines
  foreign: running workflows written in other languages
  inventory: tracking physical specimens and reagents
defects:
  - id: prefix-match
    cause: Files are matched to a sample by prefix, so a name also takes the files of longer names.
    area: intake
    reports:
      - facts: {key: "S1 is given the files of S10, S11 and S12", version: "1.1.0", os: [linux, "Rocky Linux 8"], install: "bioconda", output: "S1: 8 files (4 pairs)"}
        text: |
          FASTQ discovery globs on {sample}*
          Twelve libraries, one pair each. The plan says

              S1: 8 files (4 pairs)
              S2: 2 files (1 pair)

          S1 is given the files of S10, S11 and S12 along with its own. There needs to be a delimiter before the star. 1.1.0, bioconda, Rocky Linux 8.
      - facts: {key: "we have never had trouble with names of which none is the beginning of another", version: "1.2.1", os: [macos, "iMac"]}
        text: |
          Wild-type control appears contaminated, but the library is clean
          I have spent three weeks and a good deal of reagent on this. Our control, "WT", came out with twice the expected depth and half of its reads carrying the edit. Aligned by hand, it is perfectly clean. The depth is precisely that of WT plus the neighbouring row, "WTedited". When I call the control "ctrl" and rename its files to suit, the contamination vanishes, and we have never had trouble with names of which none is the beginning of another. Strandloom 1.2.1 on the lab iMac.
      - facts: {key: "cow 7 also gets the reads of cow 70 until 79", install: "Apptainer image", output: "read group count 11 exceeds lanes declared (1)"}
        text: |
          The animals with low ear tag number have too much data
          Hello from cattle genetics group. Our ids are only the tag numbers. For tags 1 to 9 comes the warning `read group count 11 exceeds lanes declared (1)`, for two-digit tags never. I looked in the BAM header and cow 7 also gets the reads of cow 70 until 79. We use the Apptainer image. Must we rename the whole herd?
  - id: blank-fill
    cause: A row with no file of its own silently inherits the path of the row above.
    area: intake
    like: prefix-match
    reports:
      - facts: {key: "takes the path from the row above", version: "0.15.2", os: [windows, "Windows 11"], install: "pipx"}
        text: |
          One sample was analysed with another's reads
          "liver" and "kidney" gave identical counts. I list paths explicitly, and had left kidney's cell empty by mistake. The manual says that's an error; in fact the parser takes the path from the row above and carries on. 0.15.2, pipx, Windows 11.
  - id: sheet-bom
    cause: A byte-order mark becomes part of the first column's name.
    area: intake
    reports:
      - facts: {key: "CSV UTF-8", version: "1.0.1", os: [windows, "Windows 10"], install: "Miniforge", output: "missing required column: sample_id"}
        text: |
          It says my first column isn't there. It is there
          `missing required column: sample_id`. It's cell A1! I saved from Excel as "CSV UTF-8". The plain "CSV" choice is accepted but mangles our Turkish site names. If I put a junk column in front, the UTF-8 one is accepted too. 1.0.1 through Miniforge on Windows 10.
      - facts: {key: "EF BB BF", version: "0.14.3", os: [freebsd, "FreeBSD 13"]}
        text: |
          Manifests exported by the sequencing core are all rejected
          Whichever heading comes first is reported as absent; reorder them and the complaint follows. I retyped one by hand and it passed, so I ran cmp on the two, and theirs starts with EF BB BF. The core can't change their exporter. For now I pipe everything through `tail -c +4`, which will bite me the day they do. Strandloom 0.14.3, Python 3.11, FreeBSD 13.
  - id: sheet-txt
    cause: A sheet's delimiter is chosen by extension, and the delimiter option is ignored.
    area: intake
    like: sheet-bom
    reports:
      - facts: {key: "--delimiter tab has no effect", version: "1.2.0", os: [linux, "Ubuntu 22.04"], install: "pip", output: "missing required column: sample_id"}
        text: |
          Required column not found in cohort.txt
              missing required column: sample_id

          Pure ASCII, written by awk, tab-separated. The very same bytes load when renamed cohort.tsv. As .txt it's split on commas, and --delimiter tab has no effect. 1.2.0 / pip / Ubuntu 22.04
  - id: name-in-shell
    cause: Sample names are put unquoted into shell commands.
    area: intake
    security: true
    reports:
      - facts: {key: "the name of our service account", version: "1.1.2", os: [linux, "RHEL 9"], install: "EasyBuild"}
        text: |
          Customer's sample came back under a different name
          Outside customers upload their own sheets to our facility, and they're run automatically by the account that can read every project. One had a row named `test$(whoami)`, and the results were labelled "testseqcore", seqcore being the name of our service account. The same customer has now sent a sheet with a much longer name that has curl in it. I'd like names to be kept as typed so that the invoices match. 1.1.2, EasyBuild, RHEL 9.
  - id: mtime-key
    cause: Inputs are fingerprinted by modification time even when content hashing is selected.
    area: caching
    reports:
      - facts: {key: "touch reads/*.gz", version: "1.0.0", os: [linux, "Debian 12"], install: "uv tool install", output: "align: inputs changed, rerunning"}
        text: |
          fingerprint = "content" isn't
          ```
          $ strandloom run          # 40 min
          $ touch reads/*.gz
          $ strandloom run --resume
          align: inputs changed, rerunning
          ```
          1.0.0, uv tool install, Debian 12.
      - facts: {key: "same paths and same md5sums, only the dates are new", version: "1.1.1", install: "installed with EasyBuild"}
        text: |
          Lost 9,000 CPU hours after the storage upgrade
          We were one step from the end of 600 exomes when IT moved scratch to new hardware. The raw data came back with the same paths and same md5sums, only the dates are new. On --resume, everything began again from trimming. We had chosen content fingerprints in the config precisely because we knew this move was coming. It was installed with EasyBuild, and we get it by `module load strandloom/1.1.1`. My PI would like a word with someone, and I'd prefer it not be me.
      - facts: {key: "git stamps files with the time of checkout", os: [macos, "macOS runners"], output: "reused 0 of 31 steps"}
        text: |
          CI never benefits from the restored work directory
          We save and restore .strandloom/ between builds on the macOS runners, and it always ends `reused 0 of 31 steps`. Test reads are committed and haven't changed in a year, and we hash by content. But git stamps files with the time of checkout, and if I add a step that backdates them to a fixed day, all 31 are reused.
  - id: set-order
    cause: A step's key includes its parameters in an order that differs between processes.
    area: caching
    like: mtime-key
    reports:
      - facts: {key: "PYTHONHASHSEED=0", version: "0.15.0", install: "editable install of a git clone", output: "call_variants: parameters changed, rerunning"}
        text: |
          Resume redoes finished work for no reason
          Nothing touched, copied or moved. About every other attempt: `call_variants: parameters changed, rerunning`. --explain shows the same two filters listed in opposite orders. With PYTHONHASHSEED=0 it never happens. 0.15.0, editable install of a git clone.
  - id: partial-output
    cause: A step counts as finished if its output exists, even when it was killed part-way.
    area: caching
    reports:
      - facts: {key: "the half-written BAM was accepted as done", version: "1.2.0", os: [linux, "AlmaLinux 9"], install: "Spack", output: "EOF marker is absent"}
        text: |
          Killed step is skipped on resume
          Node lost power during sort. On resume the half-written BAM was accepted as done, and samtools 1.19 downstream said `EOF marker is absent`. There's no success record for that step, just the file. 1.2.0, Spack, AlmaLinux 9.
      - facts: {key: "it went straight on to the next step", version: "0.14.1", os: [macos, "MacBook Air"]}
        text: |
          no variants after chromosome 11?
          Hi, rotation student here, sorry if this is the wrong place. My VCF just stops in the middle of chr11, like literally mid-line. The only unusual thing is my MacBook Air ran out of battery while it was calling. When I plugged in and did --resume it went straight on to the next step, which I thought was lucky at the time. I deleted the VCF and resumed again and now the mouse has all its chromosomes. Version 0.14.1.
  - id: script-not-hashed
    cause: The contents of a step's external script are not part of its key.
    area: caching
    like: partial-output
    reports:
      - facts: {key: "I changed the cutoff inside filter.R", os: [linux, "Fedora"], install: "pixi"}
        text: |
          Step wrongly considered up to date
          The earlier run finished normally and its files are whole. Then I changed the cutoff inside filter.R, which the step names under `script:`, and resumed. It was skipped, and I presented the old numbers at lab meeting. Commands written inline do trigger a rerun when edited. R 4.3.2 on Fedora, everything from pixi.
  - id: shared-pickle
    cause: Step records in a world-writable folder are unpickled by whoever runs next.
    area: caching
    security: true
    reports:
      - facts: {key: "runs as whoever resumes next", version: "1.0.2", install: "conda"}
        text: |
          Resume prints a birthday greeting
          Strandloom keeps its records of finished steps in /tmp/strandloom-steps, which it creates with mode 777, on a login node with 900 users. A friend from another department replaced one of my .pkl files there, and when I resumed, my terminal sang to me and a cake.txt appeared in my private home directory. He says whatever he puts in the file runs as whoever resumes next. Very sweet, but the step then had to be redone. Could it keep a spare copy of the records? 1.0.2, conda.
  - id: walltime-days
    cause: Time limits of a day or more lose their whole days when written for the scheduler.
    area: executors
    reports:
      - facts: {key: "--time=06:00:00", version: "1.1.0", os: [linux, "CentOS 7"], install: "pip-installed", output: "CANCELLED DUE TO TIME LIMIT"}
        text: |
          time: 30h is submitted as six hours
          The generated batch script has `#SBATCH --time=06:00:00`, and duly:

              slurmstepd: JOB 5512093 CANCELLED DUE TO TIME LIMIT

          23h is written correctly. 1.1.0, pip-installed in a virtualenv, CentOS 7, Slurm 22.05.
      - facts: {key: "two days and one hour, and it was stopped after one hour", version: "1.2.1"}
        text: |
          The more time I ask for, the less I get
          Assembling a fern, which is enormous. With 20 hours requested the job was stopped at 20 hours, not quite finished, which is fair. So I asked for 26, and it was stopped after two. In some irritation I asked for two days and one hour, and it was stopped after one hour. The help desk says that the queue permits a fortnight and that they gave me exactly what was requested. I am on Strandloom 1.2.1.
  - id: retry-same-time
    cause: Retries are submitted with the first attempt's resources, not the increased ones.
    area: executors
    like: walltime-days
    reports:
      - facts: {key: "all three attempts were submitted with 2h", version: "0.15.1", os: [linux, "SUSE Linux"], install: "mamba", output: "CANCELLED DUE TO TIME LIMIT"}
        text: |
          Jobs get less walltime than configured
          With `time: 2h` and `on_retry: double` I expect 2, 4, 8. According to sacct all three attempts were submitted with 2h, and each ended in `CANCELLED DUE TO TIME LIMIT`. Memory isn't doubled either. 0.15.1 (mamba), SUSE Linux.
  - id: poll-storm
    cause: The scheduler is polled once for each job, not once for all.
    area: executors
    reports:
      - facts: {key: "a separate squeue for every job", os: [linux, "Rocky Linux"], output: "Socket timed out on send/recv operation"}
        text: |
          Your software is degrading our controller
          I administer a university cluster (Rocky Linux, Slurm 23.11) and do not use Strandloom myself. One of our users does, and it spawns a separate squeue for every job, every five seconds. He has 4,000 queued. Everyone else now sees

              slurm_load_jobs error: Socket timed out on send/recv operation

          Your site guide claims a single batched query. I have suspended his account until this is so.
  - id: preempted-state
    cause: A pre-empted job is treated as still running for ever.
    area: executors
    reports:
      - facts: {key: "bumped by the node's owners", version: "1.0.1", install: "pip"}
        text: |
          Waits all weekend for a job that's gone
          I use the free scavenger queue, where you can be bumped by the node's owners. If that happens, the progress line sits at one running until I give up and interrupt it. Jobs that fail or run out of time are noticed within a minute. I've started checking from my phone on Saturdays, which my family has remarked upon. 1.0.1, by pip.
      - facts: {key: "isn't in the set of terminal states", version: "1.1.2", os: [linux, "Ubuntu 20.04"], output: "unknown state 'PREEMPTED', assuming active"}
        text: |
          Incomplete Slurm state table
          At -vv, once per poll, indefinitely: `unknown state 'PREEMPTED', assuming active`. It isn't in the set of terminal states. 1.1.2, Ubuntu 20.04.
  - id: env-in-report
    cause: The final report embeds every environment variable of the run.
    area: summaries
    security: true
    reports:
      - facts: {key: "AWS_SECRET_ACCESS_KEY", version: "1.2.1", os: [macos, "macOS 14"], install: "Homebrew"}
        text: |
          Provenance table prints badly
          We attach the QC page to our preprints as a supplement, as your tutorial recommends. The table at the bottom lists all my shell variables, and long values run off the right edge in the PDF: PATH is cut short, while AWS_SECRET_ACCESS_KEY and my dbGaP token only just fit. The journal's production office has asked for wrapped lines. 1.2.1, Homebrew, macOS 14.
  - id: demo-names
    cause: The report's template keeps a placeholder name in its heading when no title is set.
    area: summaries
    false_alarm: true
    reports:
      - facts: {key: "is the made-up example in your HTML template", version: "0.15.2", os: [windows, "Windows 11"], install: "Docker Desktop"}
        text: |
          URGENT possible patient data leak in QC page
          Our privacy office requires me to file this as a security incident. The heading of our QC page shows a woman's name and a medical record number. We sequence only barley. On investigation, the name is the made-up example in your HTML template, and shows whenever no title is set; it is nobody, and nothing of ours or anyone else's is on the page that shouldn't be. I still need a ticket number. 0.15.2 under Docker Desktop, Windows 11.
  - id: labels-sorted
    cause: The report sorts sample labels but leaves their values in sheet order.
    area: summaries
    reports:
      - facts: {key: "names are alphabetised and the bars are not", version: "1.0.0", os: [freebsd, "FreeBSD 14"], install: "ports"}
        text: |
          Coverage chart mislabelled
          Sheet order: zebra, mouse, ant. In the final HTML, the names are alphabetised and the bars are not, so ant gets zebra's 60x. The per-sample metrics files are right. 1.0.0, ports, FreeBSD 14.
      - facts: {key: "the only row that I had entered out of order", install: "Anaconda Navigator", output: "FAIL: NTC has 41.2M reads"}
        text: |
          QC page says our water blank has 41 million reads
          Big red banner, `FAIL: NTC has 41.2M reads`, and we nearly threw away the plate. But the blank's files are 3 kB and its own stats file says 19 reads. On the page, 41.2M is really P01's figure, P01 has P02's, and so on, and the last specimen has the 19. NTC was at the bottom of my sheet, the only row that I had entered out of order, and the page lists it on top. Installed with Anaconda Navigator.
  - id: percent-twice
    cause: The report multiplies a duplication percentage by a hundred again.
    area: summaries
    like: labels-sorted
    reports:
      - facts: {key: "each is exactly 100 times its own true value", version: "0.14.2", os: [linux, "Linux Mint"], output: "FAIL: duplication 1240.0%"}
        text: |
          Numbers on the QC page disagree with the metrics files
          `FAIL: duplication 1240.0%`, which would be an achievement. Only that column is wrong, and each is exactly 100 times its own true value. Picard 3.1 has it right. Strandloom 0.14.2, Linux Mint.
  - id: charts-cdn
    cause: The self-contained report still loads its chart library from the web.
    area: summaries
    reports:
      - facts: {key: "no route to the internet", version: "1.1.1", install: "offline bundle", output: "ReferenceError: Plotly is not defined"}
        text: |
          Blank rectangles where the plots should be
          Our analysis room has no route to the internet. The end-of-run page, made with --self-contained, has tables but no plots, and the console says `ReferenceError: Plotly is not defined`. There's still a script tag pointing at a CDN. 1.1.1, installed from the offline bundle.
  - id: resume-appends
    cause: A restarted download appends the whole file to the part already fetched.
    area: references
    reports:
      - facts: {key: "the file is bigger than the one on the server", version: "1.2.0", os: [macos, "Mac"], install: "micromamba", output: "checksum failed for GRCh38.fa.gz"}
        text: |
          Can't get the human genome over field station wifi
          The connection drops, it says it's picking up again, and at the end: `checksum failed for GRCh38.fa.gz`. Oddly the file is bigger than the one on the server, by just the amount I had when it dropped. The one night the link held, it was fine. 1.2.0, micromamba, Mac.
      - facts: {key: "opens the .part in append mode but sends no Range header", version: "1.0.2", os: [linux, "Arch Linux"]}
        text: |
          fetch: retry starts from byte 0 without truncating
          Read this in fetch.py while looking for something else, then confirmed it by pulling the cable halfway through the yeast assembly. The second attempt opens the .part in append mode but sends no Range header. You end up with half a yeast followed by a whole yeast. Either ask for the remainder or start the file afresh. Checked against 1.0.2 on Arch Linux.
  - id: mirror-checksum
    cause: The catalogue holds the checksum of an older patch of the human assembly.
    area: references
    like: resume-appends
    reports:
      - facts: {key: "the sum in your catalogue is the one for p13", version: "0.14.0", install: "Docker", output: "checksum failed for GRCh38.fa.gz"}
        text: |
          GRCh38 never verifies
          `checksum failed for GRCh38.fa.gz`, five times out of five, uninterrupted, on a 10 Gb link. The size and md5 of what I get agree with the publisher's. The URL is for patch 14 and the sum in your catalogue is the one for p13. 0.14.0 in Docker.
  - id: bai-limit
    cause: Annotation is indexed in a format that cannot hold very long chromosomes.
    area: references
    reports:
      - facts: {key: "chromosome 3B is 830 Mb", os: [linux, "Scientific Linux"], install: "Guix", output: "cannot be stored in a tbi index"}
        text: |
          Wheat is in the catalogue but can't be set up
          `strandloom genome add wheat` downloads, then falls over on the gene models: `Region 536870912..536874001 cannot be stored in a tbi index`. Our chromosome 3B is 830 Mb. You need CSI for us plant people. Installed with Guix on Scientific Linux, htslib 1.17.
  - id: index-race
    cause: Two runs build the same genome's index in one folder at once, because no lock is taken.
    area: references
    reports:
      - facts: {key: "both start building into the same folder", version: "1.1.0", os: [linux, "Ubuntu"], install: "conda-forge", output: "Failed to restore BWT: unexpected end of file"}
        text: |
          No lock around first-time index build
          **Describe the bug**
          Launch two runs that need an assembly nobody has indexed yet. They both start building into the same folder, and what's left is unusable. The docs say the second waits.

          **Log**
          `Failed to restore BWT: unexpected end of file`

          **Setup**
          1.1.0 from conda-forge, Ubuntu
      - facts: {key: "twenty-four students pressed Enter together", version: "0.15.1"}
        text: |
          Tutorial works in rehearsal and fails in class, two years running
          I go through the worm tutorial alone the night before, then wipe the shared genome folder so the class can watch it being prepared. In the morning twenty-four students pressed Enter together, each screen announced that it was making the aligner's lookup files, and every alignment after that crashed. The downloaded FASTA was intact. Over coffee I wiped it again and had one student go first, and then all the rest were fine. All of this was with Strandloom 0.15.1.
  - id: pbs-memory-unit
    cause: Fractional memory requests are written in a form that PBS rejects.
    area: executors
    reports:
      - facts: {key: "mem=1.5gb", version: "1.0.2", os: [linux, "Oracle Linux 8"], install: "wheel", output: "qsub: Illegal attribute or resource value"}
        text: |
          PBS wants whole numbers
          `memory: 1536M` is helpfully turned into mem=1.5gb, hence `qsub: Illegal attribute or resource value`. Installed the 1.0.2 wheel on Oracle Linux 8.
requests:
  - facts: {key: "say which disease the child most likely has and what to prescribe", area: summaries, topic: diagnosis}
    text: |
      A last page for the paediatrician
      The doctors we send the final HTML to don't care about Q30. It should end with a section that looks at the variants, to say which disease the child most likely has and what to prescribe.
  - facts: {key: "drag boxes onto a canvas and join them with arrows", area: intake, topic: builder}
    text: |
      My bench colleagues won't touch YAML
      Picture a window that opens their sample sheet as the first box. From its columns they drag boxes onto a canvas and join them with arrows, to say which files go where, and the pipeline is written for them.
  - facts: {key: "send our jobs to machines that you run", area: executors, topic: hosting}
    text: |
      We have no cluster
      Two-person lab at a teaching college. Next to `slurm` and `pbs`, could there be a `strandloom-cloud` target, to send our jobs to machines that you run? We could pay a little from the grant.
  - facts: {key: "tell the MinION to start, and to stop", area: intake, topic: instruments}
    text: |
      Why wait for the FASTQs to exist?
      The sample sheet already has the barcodes and a target depth. On reading it, Strandloom could tell the MinION to start, and to stop once each row has enough. The vendor has an API for it.
  - facts: {key: "take a .wdl or .nf file as it is", area: executors, topic: foreign}
    text: |
      Consortium pipelines on your Slurm backend
      Your job submission is the only one that copes with our site. Sadly the consortium mandates its own pipelines. Could you take a .wdl or .nf file as it is and submit its tasks to the cluster?
  - facts: {key: "which freezer, shelf and box each tube is in", area: intake, topic: inventory}
    text: |
      Let the sheet be our only record
      Please extend the sample sheet so it keeps up with which freezer, shelf and box each tube is in and how many microlitres remain, with commands to check tubes in and out.
  - facts: {key: "add ClinVar to the catalogue of downloads", area: references, near: diagnosis}
    text: |
      Clinical variant database
      Could you add ClinVar to the catalogue of downloads, next to dbSNP? Just fetch and index the VCF. It's for a methods paper on allele frequencies.
  - facts: {key: "accept the CSV that the NovaSeq writes", area: intake, near: instruments}
    text: |
      Illumina sequencer support
      After a run we copy the folder off the machine, and I retype its SampleSheet.csv in your layout. Please accept the CSV that the NovaSeq writes, bracketed sections and all.
  - facts: {key: "force one named step to be redone", area: caching, near: foreign}
    text: |
      Snakemake compatibility for my fingers
      I've ported everything and don't need the old files. I only miss `-R`: on resume, force one named step to be redone, along with whatever follows it.
  - facts: {key: "forget stored step results that haven't been reused for 90 days", area: caching}
    text: |
      Quota
      The store of finished steps is at 14 TB. I'd like a command to forget stored step results that haven't been reused for 90 days, with a dry run.
  - facts: {key: "plot the metrics of this run against our previous twenty", area: summaries}
    text: |
      Is 82% on target good?
      I never remember what's normal for us. It'd help if the QC page could plot the metrics of this run against our previous twenty, as grey dots behind today's.
pull_requests:
  - facts: {key: "Submits through bsub and polls with bjobs", area: executors}
    text: |
      LSF backend
      Submits through bsub and polls with bjobs. Memory units differ from site to site, so there's a setting. Tested only on ours.
  - facts: {key: "Adds T2T-CHM13 to the built-in list of assemblies", area: references}
    text: |
      Telomere to telomere
      Adds T2T-CHM13 to the built-in list of assemblies, with its gene models. I downloaded it twice to be sure of the sums.
  - facts: {key: "Builds the bwa and STAR indexes side by side", area: references}
    text: |
      perf: quicker `genome add`
      Builds the bwa and STAR indexes side by side when there's memory for both. Mouse goes from 95 minutes to 58 on my workstation.
  - facts: {key: "Swaps the red and green on the QC page", area: summaries}
    text: |
      Colours I can tell apart
      Swaps the red and green on the QC page for orange and blue, and adds a tick or cross. For two years I've been asking my office mate whether my runs passed.
  - facts: {key: "lists which steps a resume would reuse", area: caching}
    text: |
      Add --resume --dry-run
      It lists which steps a resume would reuse and which it would redo, then exits. No change to how that's decided.
  - facts: {key: "Reads the sample sheet straight from an .xlsx workbook", area: intake}
    text: |
      Give in and accept spreadsheets
      Reads the sample sheet straight from an .xlsx workbook, first tab only. Any cell stored as a date is refused with its address, in memory of a sample called SEPT2.
