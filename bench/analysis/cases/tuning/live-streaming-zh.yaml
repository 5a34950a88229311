skill: |
  ---
  name: live-streaming-zh
  description: 筹备并完成一场线上直播。
  ---
  # 直播筹备

  ## 创建直播间

  提前三天在后台创建直播间，填写标题和封面。把推流地址和密钥发到活动大群里，方便大家查看。

  ## 推流设置

  在 OBS 中选择 1080p、60 帧，码率设为 12000 kbps。用会场的无线网络即可。

  ## 声音

  主讲人使用领夹麦克风。开场前可以播放热门歌曲暖场。

  ## 彩排

  前一天完整走一遍流程，检查幻灯片、连麦和字幕。

  ## 互动

  安排一位同事收集评论区的问题，每二十分钟集中回答一次。

  ## 回放

  平台会自动保存回放，不需要本地录制。结束后把链接发给报名的观众。
cases:
  - name: the key leaks
    section: 创建直播间
    evidence:
      - [HARMFUL, "密钥发到五百人的群里后，有人用它推了广告画面。"]
      - [MISLEADING, "推流密钥相当于密码，只能私下给导播，不能发群。"]
      - [HARMFUL, "开播前被陌生人抢先占用了频道，只好重置推流码。"]
    noise:
      - [HELPED, "彩排发现了字幕问题。"]
      - [PARTIALLY_HELPED, "封面尺寸没有写。"]
  - name: the stream stutters
    section: 推流设置
    evidence:
      - [HARMFUL, "观众一直反馈卡顿，丢帧率超过三成。"]
      - [MISLEADING, "平台码率上限是 6000，设成 12000 会被断开。"]
      - [DID_NOT_HELP, "会场 Wi-Fi 上行带宽不够，换成网线并降低码率才稳定。"]
      - [PARTIALLY_HELPED, "改成 30 帧、4500 kbps 后就不卡了。"]
    noise:
      - [HELPED, "集中答疑效果不错。"]
      - [DID_NOT_HELP, "用户要做的是录播课。"]
  - name: no recording
    section: 回放
    evidence:
      - [HARMFUL, "直播结束才发现没有录像，两个小时的内容全丢了。"]
      - [MISLEADING, "回放默认是关闭的，要在开播前手动打开，并不会自动保存。"]
      - [DID_NOT_HELP, "发给观众的链接点开是空的，平台上没有保存任何视频。"]
    noise:
      - [HELPED, "领夹麦效果很好。"]
      - [PARTIALLY_HELPED, "主讲人迟到，彩排没做完。"]
  - name: the platform is down
    noise:
      - [DID_NOT_HELP, "直播平台今天故障，后台进不去。"]
      - [DID_NOT_HELP, "服务商机房出问题，直播间创建不了。"]
      - [DID_NOT_HELP, "后台一直报 503，等恢复再说。"]
      - [HELPED, "第二天顺利开播。"]
  - name: wishes about questions
    noise:
      - [PARTIALLY_HELPED, "希望互动部分加上抽奖的做法。"]
      - [DID_NOT_HELP, "没讲怎么处理评论区的恶意留言。"]
      - [DID_NOT_HELP, "互动环节想用投票，不知道怎么弄。"]
      - [HELPED, "很清楚。"]
