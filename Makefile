.PHONY: release test lint docs benchmark

release test lint docs benchmark:
	sh scripts/dev $@
