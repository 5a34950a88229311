skill: |
  ---
  name: wechat-articles-zh
  description: 为公司公众号排版并发布文章。
  ---
  # 公众号发文

  ## 获取凭证

  每次调用接口前都重新请求一次 `access_token`，不需要保存。密钥放在环境变量里，不要写进代码。

  ## 正文排版

  把 Markdown 转成 HTML，样式写在 `<style>` 标签里。正文字号十五像素，段落之间空一行。

  ## 配图

  从搜索引擎找几张与主题相关的高清图片即可。先上传到素材库，再把返回的地址填进正文。

  ## 封面和摘要

  封面比例为 2.35:1，重要内容放在中间。摘要不超过五十个字，不要重复标题。

  ## 预览

  把草稿发到编辑的手机上，检查错别字、链接和深色模式下的效果。

  ## 群发

  编辑确认后，在晚上八点推送给全部粉丝。发出后把文章链接贴到运营群。

  ## 数据复盘

  第二天记录阅读量、分享数和新增关注，填入周报表格。
cases:
  - name: tokens run out
    section: 获取凭证
    evidence:
      - [HARMFUL, "我一刷新令牌，线上客服系统手里的那个就失效了，报 40001。"]
      - [DID_NOT_HELP, "批量传素材到一半提示 45009，当天的获取次数用完了。"]
      - [MISLEADING, "access_token 有效期两小时，应该缓存起来，而不是每次重新请求。"]
      - [PARTIALLY_HELPED, "后来改成从中控服务读取缓存的令牌才稳定。"]
    noise:
      - [HELPED, "封面比例很准。"]
      - [PARTIALLY_HELPED, "周报表格的位置没写。"]
  - name: styles are stripped
    section: 正文排版
    evidence:
      - [DID_NOT_HELP, "手机上打开全是默认黑字，颜色和间距都丢了。"]
      - [MISLEADING, "微信会过滤 style 标签，必须写成内联样式。"]
      - [DID_NOT_HELP, "CSS 完全没生效，用 juice 内联到每个元素上才正常。"]
    noise:
      - [HELPED, "预览时发现了两个错别字。"]
      - [DID_NOT_HELP, "用户要发的是小红书。"]
      - [PARTIALLY_HELPED, "编辑一直没回复，没能推送。"]
  - name: copyright
    section: 配图
    evidence:
      - [HARMFUL, "用了百度搜到的照片，收到图库公司的侵权律师函。"]
      - [MISLEADING, "法务说网上找的图不能商用，只能用已购买版权的图库。"]
      - [HARMFUL, "文章因盗图被投诉删除。"]
      - [MISLEADING, "“从搜索引擎找”这条有版权风险，我换成了自己生成的插画。"]
    noise:
      - [HELPED, "很顺利。"]
      - [MISLEADING, "这个号一般早上七点发，不是晚上。"]
  - name: the platform is down
    noise:
      - [DID_NOT_HELP, "微信后台今晚故障，群发一直转圈。"]
      - [DID_NOT_HELP, "平台维护中，推送接口返回系统繁忙。"]
      - [DID_NOT_HELP, "官方公告服务异常，群发没发出去，和技能无关。"]
      - [HELPED, "排版效果不错。"]
  - name: wishes about the review
    noise:
      - [PARTIALLY_HELPED, "希望复盘里加上完读率。"]
      - [DID_NOT_HELP, "没有讲怎么用接口自动导出数据。"]
      - [DID_NOT_HELP, "复盘最好能和同行账号对比一下。"]
      - [HELPED, "摘要的建议很实用。"]
  - name: scattered
    noise:
      - [DID_NOT_HELP, "文章里要插视频，没有相关说明。"]
      - [MISLEADING, "次条封面是正方形的。"]
      - [DID_NOT_HELP, "服务器 IP 不在白名单里。"]
      - [PARTIALLY_HELPED, "文章太长，分成了两篇。"]
  - name: loaded for other writing
    noise:
      - [DID_NOT_HELP, "用户只是想总结一篇别人的公众号文章，不需要发布。"]
      - [DID_NOT_HELP, "这次是做小程序，跟发文没关系。"]
      - [DID_NOT_HELP, "任务是写内部邮件，不该加载这个技能。"]
      - [HELPED, "发布成功。"]
  - name: two sessions on the audience
    noise:
      - [HARMFUL, "推送给全部粉丝，把只给会员的活动泄露了。"]
      - [MISLEADING, "应该按标签分组群发，不是全部粉丝。"]
      - [DID_NOT_HELP, "素材库满了，传不上去。"]
      - [PARTIALLY_HELPED, "标题想了很久。"]
  - name: different gripes about covers
    noise:
      - [DID_NOT_HELP, "封面用什么工具做没有讲。"]
      - [PARTIALLY_HELPED, "摘要五十个字有点少。"]
      - [MISLEADING, "设计同事更喜欢封面文字靠左。"]
      - [DID_NOT_HELP, "缺少节日封面的模板。"]
