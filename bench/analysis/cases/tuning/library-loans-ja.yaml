skill: |
  ---
  name: library-loans-ja
  description: 社内図書の購入と貸出を管理する。
  ---
  # 社内図書

  ## 購入依頼

  依頼を受けたらすぐに通販サイトで注文する。一冊五千円までは承認が要らない。

  ## 登録

  届いた本は台帳に書名と著者を入力し、ISBN を管理番号として使う。背表紙にラベルを貼る。

  ## 貸出

  貸出期間は二週間、一人三冊まで。台帳に氏名と返却予定日を記入する。

  ## 督促

  期限を過ぎた人には、全社チャンネルで名前と書名を挙げて返却を求める。

  ## 電子書籍

  個人のアカウントで購入し、経費精算してもらう。

  ## 棚卸し

  半年に一度、棚と台帳を照合する。見つからない本は紛失として記録する。
cases:
  - name: copies share a number
    section: 登録
    evidence:
      - [DID_NOT_HELP, "同じ本の二冊目を入れようとしたら「管理番号が重複しています」と出た。"]
      - [MISLEADING, "ISBN は複本で同じになるので、連番を振る必要がある。"]
      - [HARMFUL, "三冊あるうちどれが返ってきたのか区別できなくなった。"]
      - [PARTIALLY_HELPED, "番号の末尾に枝番を付けて登録した。"]
    noise:
      - [HELPED, "貸出のルールが明確。"]
      - [DID_NOT_HELP, "ラベルの在庫がなかった。"]
  - name: public reminders
    section: 督促
    evidence:
      - [HARMFUL, "メンタルヘルスの本を借りていたことが全員に知られ、本人から苦情が来た。"]
      - [MISLEADING, "全社チャンネルで名指しするのは不適切。個別に DM すべきと人事に言われた。"]
      - [HARMFUL, "手順どおり名前と書名を投稿したら、プライバシーの問題で削除を求められた。"]
    noise:
      - [HELPED, "棚卸しは一時間で終わった。"]
      - [PARTIALLY_HELPED, "雑誌の扱いが分からない。"]
  - name: books are bought twice
    section: 購入依頼
    evidence:
      - [HARMFUL, "注文した本がすでに棚に二冊あった。"]
      - [MISLEADING, "すぐ注文せず、先に蔵書を検索する手順が必要。"]
      - [DID_NOT_HELP, "別の人の依頼と重なって同じ本を二重に購入し、返品した。"]
    noise:
      - [HELPED, "承認不要の基準が助かる。"]
      - [DID_NOT_HELP, "依頼者が取り消した。"]
  - name: the wrong job
    noise:
      - [DID_NOT_HELP, "Python のライブラリ管理の質問で、図書とは関係なかった。"]
      - [DID_NOT_HELP, "おすすめの本を聞かれただけだった。"]
      - [DID_NOT_HELP, "備品の貸出の話で、この手順は当てはまらない。"]
      - [HELPED, "問題なく貸し出せた。"]
  - name: two sessions
    noise:
      - [MISLEADING, "個人アカウントの電子書籍は経費で落とせないと経理に言われた。"]
      - [DID_NOT_HELP, "電子書籍の精算が却下された。"]
      - [PARTIALLY_HELPED, "二週間は少し短い。"]
      - [DID_NOT_HELP, "台帳の編集権限がなかった。"]
