same:
  Kernel: ""
  FileUtils.Verbose: FileUtils
properties:
  keep: [ENV -> Environment]
  arguments: [ARGV]
  input: [STDIN $stdin ARGF -> Reader]
functions:
  run: [system exec spawn Process.spawn Process.exec PTY.spawn]
  capture: ["IO.popen Open3.{capture2,capture2e,capture3,popen2,popen2e,popen3}"]
  evaluate: [eval instance_eval]
  open: ["open File.{open,new}(path mode)"]
  read: ["{File,IO}.{read,readlines,binread,foreach} YAML.load_file(path)", "Path.{read,readlines}(self)"]
  write: ["{File,IO}.{write,binwrite}", Path.write(self text)]
  append: ["Writer.{write,puts,print}(self text)"]
  change: ["FileUtils.{touch,mkdir,mkdir_p} File.truncate Dir.mkdir"]
  delete: ["File.{delete,unlink} Dir.{rmdir,delete,unlink} FileUtils.{rm,rm_f,remove,remove_file,rmdir}", "Path.{delete,unlink}(self)"]
  delete-tree: ["FileUtils.{rm_r,rm_rf,rmtree,remove_dir,remove_entry,remove_entry_secure}", Path.rmtree(self)]
  copy: ["FileUtils.{cp,cp_r,copy,copy_file,install}"]
  move: ["File.rename FileUtils.{mv,move}"]
  link: ["File.{symlink,link} FileUtils.{ln,ln_s,ln_sf}"]
  fetch: ["Net.HTTP.{get,get_response,post,post_form,start} URI.open"]
  connect: ["TCPSocket.{new,open} Socket.tcp -> Socket"]
  print: [puts print p pp warn]
  exit: [exit exit! abort]
  fork: [fork Process.fork]
  chdir: [Dir.chdir FileUtils.cd]
  keep:
    - URI URI.parse
    - String.to_s Path.to_s Reader.read(self)
    - SQLite3.Database.{new,open}(file) -> Sqlite
  name: [PG.connect Mysql2.Client.new Sequel.connect ActiveRecord.Base.connection -> Database, Redis.new -> Redis]
  decode: ["Base64.{,strict_,urlsafe_}decode64", "String.{unpack,unpack1} List.pack Socket.{gets,recv,read}(self)"]
  join-path: [File.join, Pathname Pathname.new -> Path]
  join: [List.join(self separator)]
  split: [String.split(self separator)]
  trim: ["String.{strip,chomp}(self)"]
  push: ["List.{push,append}(self)"]
  each: ["Any.{each,map}"]
  format: [sprintf format]
  expand: ["File.{expand_path,realpath}", Path.expand_path(self) -> Path]
  parent: [File.dirname]
  glob: [Dir.glob]
  home: [Dir.home]
  folder: [Dir.pwd Dir.getwd]
  temp-folder: [Dir.tmpdir]
  temporary: [Dir.mktmpdir]
  variable: [Environment.fetch]
  input: [gets]
commands:
  usql -c $1: ["Database.{exec,query,run,execute}(sql)"]
  sqlite3 $1 $2: ["Sqlite.{execute,execute_batch}(self sql)"]
  redis-cli $1: ["Redis.{flushall,flushdb}(method)"]
