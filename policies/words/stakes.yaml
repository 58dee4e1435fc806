# What `unsaved` makes of a file that git has no copy of. Letter case doesn't count.
lines:
  # What is in these folders can be made again.
  generated_folders: >
    node_modules bower_components jspm_packages .pnpm-store .npm site-packages dist-packages .venv venv .eggs
    __pycache__ __pypackages__ .ipynb_checkpoints .pytest_cache .mypy_cache .ruff_cache .hypothesis .tox .nox .pixi htmlcov
    dist .next .nuxt .output .svelte-kit .astro .angular .docusaurus .expo .turbo .nx .vite .parcel-cache .sass-cache
    .nyc_output storybook-static playwright-report test-results .cache .ccache .gradle .kotlin .cxx .dart_tool .pub-cache
    DerivedData .build .stack-work dist-newstyle .zig-cache zig-cache zig-out .elixir_ls elm-stuff
    CMakeFiles autom4te.cache .terraform .terragrunt-cache .serverless .aws-sam cdk.out .jekyll-cache .direnv .Trash
  # So can what is in these, unless git tracks files there. A `*` stands for any text.
  output_folders: >
    build _build builds build-* build_* cmake-build-* bazel-* target out obj _site Debug Release coverage cov
    vendor Pods Carthage .bundle .yarn .m2 .rustup .nvm .pyenv virtualenv *venv venv* *.egg-info *.dist-info *.dSYM
    cache caches *_cache *-cache log logs tmp temp .tmp .temp
  # And these files, by their last extension or their whole name.
  generated_extensions: >
    log pid sock tmp temp swp swo orig rej cache pyc pyo o obj a so dylib dll lib exe pdb ilk rlib rmeta class jar war whl egg
    wasm beam hi gch pch gcda gcno profraw profdata prof lcov tsbuildinfo map aux toc fls fdb_latexmk blg bbl
  generated_files: .DS_Store Thumbs.db .coverage coverage.xml coverage.out junit.xml .eslintcache .stylelintcache nohup.out a.out CMakeCache.txt compile_commands.json
  # An ignored file counts only if it is in one of these folders,
  data_folders: >
    data .data dataset datasets db database databases pgdata *-data *_data upload uploads attachments media storage
    documents notes photos pictures videos recordings backup backups dumps checkpoints
  # or has one of these names,
  data_files: .env .env.*local .env.prod* .env.staging .env.dev* .dev.vars master.key
  # or one of these extensions.
  data_extensions: >
    db db3 sqlite sqlite3 duckdb mdb accdb rdb aof realm sql dump bson tfstate kdbx
    csv tsv parquet feather avro orc h5 hdf5 npy npz pkl pt pth ckpt safetensors ipynb
    md txt rst org tex pdf doc docx odt rtf pages xls xlsx ods numbers ppt pptx odp epub eml mbox
    jpg jpeg png gif webp heic tif tiff bmp raw cr2 nef dng psd ai xcf sketch fig blend
    mp3 wav flac m4a ogg mp4 mov mkv avi webm
  # Before a git command that discards, these change no file but by the writes that demur sees.
  lookers: >
    cd pushd popd pwd ls tree cat head tail wc grep egrep rg sed awk sort uniq cut tr diff cmp jq find xargs stat file du which type
    echo printf true false : test [ [[ set export unset local read exit return sleep date basename dirname realpath readlink
    rm rmdir mkdir touch cp mv tee sh bash zsh env sudo time timeout command nice
  # What one of these reads lives on in what it writes.
  archivers: tar gtar bsdtar zip 7z 7za 7zz gzip pigz bzip2 xz zstd lz4 cpio gpg age unzip gunzip compress-archive expand-archive rsync scp rclone
  # What a filter leaves of these listings may be any file in them, unless it goes by name.
  listers: Get-ChildItem
  # These take in all of their input before they open the file that they write.
  soakers: sponge
  # What these remove can be had back, or lives on under another name.
  keepers: trash trash-put gio rename
  # git's subcommands that add nothing to lose, and move no ref that could matter.
  git_lookers: >
    status log show diff grep blame describe shortlog rev-parse rev-list ls-files ls-tree ls-remote cat-file merge-base show-ref
    for-each-ref name-rev check-ignore cherry count-objects fsck help version clean
