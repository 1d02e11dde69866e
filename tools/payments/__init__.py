"""Taking money through WeChat Pay and Alipay, and giving it back."""
